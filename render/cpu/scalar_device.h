// The scalar device: plain loops on one thread, with no shortcuts. All else is checked against it.
#pragma once

#include "render/compute/device.h"
#include "render/paint/painter.h"

namespace juliascope {

// The scalar device has compiled loops only for the Julia sets of z² + c and z³ + c. It interprets
// other formulas, which is far slower than compiled code, so a speed-up over it must say so.
bool scalar_is_interpreted(const Job& job);

class ScalarPainter final : public Painter {
public:
    Timing paint(const Painting& painting, const Surface& samples, const Patch& patch,
                 const Surface& colours, const ComputeSettings& settings) override;
    [[nodiscard]] std::size_t samples_at_a_time(
        const ComputeSettings& /*settings*/) const override {
        return std::size_t{1} << 18;
    }
};

class ScalarDevice final : public Device {
public:
    [[nodiscard]] std::string describe(const ComputeSettings& settings) const override;
    Timing advance(const Surface& out, Progress& progress, double ms) override;
    Painter& painter() override { return painter_; }

private:
    ScalarPainter painter_;
};

}  // namespace juliascope
