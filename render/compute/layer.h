// The results of one job, with what is needed to draw them in the right place.
#pragma once

#include "render/compute/progress.h"
#include "render/compute/surface.h"

namespace juliascope {

struct Layer {
    explicit Layer(Allocator allocator) : surface(std::move(allocator)) {}

    // Empties it, ready for this job, which belongs to this view.
    void begin(const Job& new_job, const View& new_view, Channels channels) {
        clear();
        surface.reshape(new_job.size(), channels);
        job = new_job;
        view = new_view;
    }
    void clear() { rows = {}; }

    [[nodiscard]] bool empty() const { return rows.top == 0; }
    [[nodiscard]] bool complete() const { return !empty() && rows.top == job.size().height; }

    Surface surface;
    Job job;
    View view;
    FinishedRows rows;
};

}  // namespace juliascope
