// One plane's picture: a viewport, and the antialiasing that follows it.
#pragma once

#include "app/gui/picture/draw_viewport.h"

namespace juliascope {

struct Pane {
    explicit Pane(const ViewportHost& host) : viewport(host), refiner(viewport) {}

    // For after the viewport has had its turn.
    void finish(const Colouring& colouring, int samples, double ms) {
        if (colouring.needs_histogram()) viewport.tally();
        refiner.update(colouring, samples, ms);
    }

    void stop() {
        if (!working()) return;
        viewport.stop();
        refiner.update({}, 1, 0);
    }

    [[nodiscard]] bool working() const { return viewport.working() || refiner.working(); }
    [[nodiscard]] std::optional<double> due_in_ms() const {
        return viewport.wants_frames() ? 0 : refiner.due_in_ms();
    }

    Viewport viewport;
    Refiner refiner;
};

}  // namespace juliascope
