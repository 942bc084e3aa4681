// How the picture that the window asks for is changing, going by its last few frames.
#pragma once

#include "app/gui/background/frame_request.h"
#include "render/scene/view.h"

namespace juliascope {

class ViewMotion {
public:
    // Takes each frame's request.
    void note(const FrameRequest& request, double now_ms);

    [[nodiscard]] const FrameRequest& latest() const { return latest_; }
    // Whether it keeps changing. One leap is no motion.
    [[nodiscard]] bool moving() const { return moving_; }
    // While it zooms in, the picture grows by a factor of e to this power each millisecond.
    [[nodiscard]] double zoom_rate() const { return zoom_rate_; }
    // The place that stayed put, or the nearest on screen, if the last change was a zoom in.
    [[nodiscard]] std::optional<Offset> focus() const { return focus_; }

private:
    FrameRequest latest_;
    double changed_at_ms_ = -HUGE_VAL;
    bool moving_ = false;
    double zoom_rate_ = 0;
    std::optional<Offset> focus_;
};

// Whether the pixels of the two probably cost about the same.
bool costs_alike(const FrameRequest& before, const FrameRequest& now);

}  // namespace juliascope
