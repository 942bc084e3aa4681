// The results of one job, with what is needed to draw them in the right place.
#pragma once

#include "render/compute/progress.h"
#include "render/compute/surface.h"
#include "render/scene/view.h"

namespace juliascope {

struct Layer {
    explicit Layer(Allocator allocator) : surface(std::move(allocator)) {}

    // Empties it, ready for this job, which belongs to this view.
    void begin(const Job& new_job, const View& new_view, Channels channels) {
        clear();
        surface.reshape(new_job.size(), channels);
        job = new_job;
        view = new_view;
        life = std::make_shared<int>();
    }
    void clear() {
        rows = {};
        life.reset();
    }

    // Where a place in its view lies in it, in its own pixels from its top left corner.
    [[nodiscard]] Offset place_of(Offset offset) const {
        return {job.image.width / 2.0 + offset.x * job.image.shorter() - job.rect.x,
                job.image.height / 2.0 - offset.y * job.image.shorter() - job.rect.y};
    }

    [[nodiscard]] bool empty() const { return rows.top == 0; }
    [[nodiscard]] bool complete() const { return !empty() && rows.top == job.size().height; }

    Surface surface;
    Job job;  // With a stride of 1.
    View view;
    FinishedRows rows;
    std::shared_ptr<void> life;  // Ends with these results. What is made from them can watch it.
};

}  // namespace juliascope
