// The fast CPU back end: SIMD chunks, handed out to OpenMP threads.
#pragma once

#include "render/compute/device.h"
#include "render/paint/painter.h"

namespace juliascope {

class CpuPainter final : public Painter {
public:
    Timing paint(const Painting& painting, const Surface& samples, const Patch& patch,
                 const Surface& colours, const ComputeSettings& settings) override;
    Timing resample(Resampling work, const Surface& out, const ComputeSettings& settings) override;
    [[nodiscard]] std::size_t samples_at_a_time(const ComputeSettings& settings) const override;

private:
    std::vector<float> shades_;
};

class CpuDevice final : public Device {
public:
    [[nodiscard]] std::string describe(const ComputeSettings& settings) const override;
    Timing advance(const Surface& out, Progress& progress, double ms) override;
    Painter& painter() override { return painter_; }

private:
    CpuPainter painter_;
};

}  // namespace juliascope
