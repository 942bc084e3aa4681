// A Gpu that computes on the CPU, for tests to spoil in one way or another.
#pragma once

#include "cuda/gpu.h"
#include "render/cpu/cpu_backend.h"

namespace juliascope::test {

class FakeGpu : public Gpu {
public:
    [[nodiscard]] std::string describe(const ComputeSettings& /*settings*/) const override {
        return info_.name;
    }
    Timing render(const Job& job, const ComputeSettings& settings, Pixels out,
                  Progress& progress) override {
        return CpuBackend().render(job, settings, out, progress);
    }
    [[nodiscard]] const GpuInfo& info() const override { return info_; }
    Occupancy occupancy(const LaunchSettings& /*launch*/, Precision /*precision*/,
                        Size /*area*/) override {
        return {};
    }
    double worst_case_ms(const Job& /*job*/, const LaunchSettings& /*launch*/) override {
        return 0;
    }
    double time_kernel(const Job& /*job*/, const LaunchSettings& /*launch*/,
                       bool /*with_fractions*/, CountBuffer* /*result*/) override {
        return 0;
    }
    double measure_peak(Precision /*precision*/) override { return 0; }
    double time_round_trip(const Job& /*job*/, const LaunchSettings& /*launch*/, Memory /*memory*/,
                           std::uint64_t& /*sum*/) override {
        return 0;
    }

private:
    GpuInfo info_{0, "a stand-in GPU", ""};
};

}  // namespace juliascope::test
