// The results of one job, with what is needed to draw them in the right place.
#pragma once

#include "render/compute/progress.h"
#include "render/compute/surface.h"
#include "render/scene/view.h"

namespace juliascope {

struct Layer {
    explicit Layer(Allocator allocator) : surface(std::move(allocator)) {}

    // Empties the layer, ready for `new_job`, which belongs to `new_view`.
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

    // Converts an offset in the layer's view to the layer's pixels, from its top left corner.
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
    std::shared_ptr<void> life;  // Dies with these results. A cache can watch it by weak_ptr.
};

}  // namespace juliascope
