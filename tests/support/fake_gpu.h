// A Gpu that computes on the CPU, for tests to spoil in one way or another.
#pragma once

#include "cuda/gpu.h"
#include "render/cpu/scalar_device.h"

namespace juliascope::test {

// Another painter, for a test to change in part.
class ForwardingPainter : public Painter {
public:
    explicit ForwardingPainter(Painter& inner, std::size_t patch_samples = 1000)
        : inner_(inner), patch_samples_(patch_samples) {}

    Timing paint(const Painting& painting, const Surface& samples, const Patch& patch,
                 const Surface& colours, const ComputeSettings& settings) override {
        return inner_.paint(painting, samples, patch, colours, settings);
    }
    [[nodiscard]] std::size_t samples_at_a_time(
        const ComputeSettings& /*settings*/) const override {
        return patch_samples_;
    }

private:
    Painter& inner_;
    std::size_t patch_samples_;
};

// `Inner` does the work. OpenMP is more than ThreadSanitizer can follow, so it is the plain loop
// unless a test needs speed.
template <typename Inner = ScalarDevice>
class FakeGpu : public Gpu {
public:
    explicit FakeGpu(int float_to_double_ratio = 2) {
        info_.float_to_double_ratio = float_to_double_ratio;
    }

    [[nodiscard]] std::string describe(const ComputeSettings& /*settings*/) const override {
        return info_.name;
    }
    Timing advance(const Surface& out, Progress& progress, double /*ms*/) override {
        return inner_.compute(task.job, task.settings, out, progress);
    }
    Painter& painter() override { return inner_.painter(); }
    [[nodiscard]] const GpuInfo& info() const override { return info_; }
    Occupancy occupancy(const LaunchSettings& /*launch*/, Precision /*precision*/,
                        Size /*area*/) override {
        return {};
    }

private:
    Inner inner_;
    GpuInfo info_{0, "a stand-in GPU", ""};
};

}  // namespace juliascope::test
