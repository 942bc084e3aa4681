// A pass that a device has begun, and the layer that it fills.
#pragma once

#include "app/gui/viewport/outward_pass.h"
#include "app/gui/viewport/pass_chooser.h"

namespace juliascope {

class RunningPass {
public:
    RunningPass(Pass pass, const FrameRequest& request, Device& device, Layer& layer,
                double now_ms);

    // Works for about `ms`. Returns whether the layer has more in it.
    bool advance(Device& device, const ComputeSettings& settings, double ms);

    [[nodiscard]] const Pass& pass() const { return pass_; }
    [[nodiscard]] Layer& layer() const { return layer_; }
    [[nodiscard]] double age_ms(double now_ms) const { return now_ms - begun_at_ms_; }
    [[nodiscard]] double share_done() const;
    [[nodiscard]] bool done() const { return outward_ ? outward_->done() : layer_.complete(); }
    [[nodiscard]] const Timing& timing() const { return outward_ ? outward_->timing() : timing_; }

private:
    Pass pass_;
    Layer& layer_;
    double begun_at_ms_;
    std::optional<OutwardPass> outward_;
    Timing timing_;
};

}  // namespace juliascope
