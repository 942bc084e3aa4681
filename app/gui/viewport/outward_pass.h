// A slow exact pass, taken as strips that are laid around the point of a zoom, so that the picture
// gets sharp first where the user is looking. No pixel is computed twice.
#pragma once

#include "render/compute/device.h"
#include "render/compute/layer.h"

namespace juliascope {

class OutwardPass {
public:
    OutwardPass(Job job, View view, Channels channels, Offset focus, double expected_ms);

    // Works for about `ms`, and keeps the rectangle that is done in `shown`. Returns whether that
    // has grown.
    bool advance(Device& device, const ComputeSettings& settings, Layer& shown, double ms);

    [[nodiscard]] double share_done() const;
    [[nodiscard]] bool done() const { return done_.size == job_.size(); }
    [[nodiscard]] const Timing& timing() const { return timing_; }

private:
    [[nodiscard]] Rect next_strip() const;
    void add_strip();

    Job job_;
    View view_;
    Channels channels_;
    int focus_x_;
    int focus_y_;
    int strip_pixels_;

    Rect done_;
    Surface done_results_;  // Both are in host memory.
    Surface strip_results_;
    std::optional<Rect> strip_;  // Under way.
    Timing timing_;
};

}  // namespace juliascope
