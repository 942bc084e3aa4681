// The plain loops on one thread, with no shortcuts: the standard that all else is checked against.
#pragma once

#include "render/compute/device.h"
#include "render/paint/painter.h"

namespace juliascope {

// Its loop is compiled only for the Julia sets of z² + c and z³ + c. Any other is far slower than a
// programmer's own would be, and a speed-up over it must say so.
bool reference_is_interpreted(const Job& job);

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
