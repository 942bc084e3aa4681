// Probes that compute on the CPU, and claim a millisecond for everything.
#pragma once

#include <numeric>

#include "cuda/gpu_probes.h"
#include "render/cpu/cpu_device.h"

namespace juliascope::test {

class FakeProbes : public GpuProbes {
public:
    double time_kernel(const Job& job, const LaunchSettings& /*launch*/, Channels /*channels*/,
                       Surface* result) override {
        if (result != nullptr) count(job, *result = Surface(job.size(), counts_only));
        return 1;
    }

    double measure_peak(Precision /*precision*/) override { return 1e12; }

    double time_round_trip(const Job& job, const LaunchSettings& /*launch*/, Transfer /*transfer*/,
                           std::uint64_t& sum) override {
        const Surface result(job.size(), counts_only);
        count(job, result);
        sum = std::accumulate(result.counts().begin(), result.counts().end(), std::uint64_t{0});
        return 1;
    }

    std::vector<double> time_streams(const Job& job, const StreamPlan& /*plan*/, int /*runs*/,
                                     const Surface& result) override {
        count(job, result);
        return {1};
    }

    std::vector<double> time_launches(const Job& job, Launching /*how*/, int /*runs*/,
                                      const Surface& result) override {
        count(job, result);
        return {1};
    }

protected:
    virtual void count(const Job& job, const Surface& result) {
        Progress progress;
        CpuDevice().compute(job, {}, result, progress);
    }
};

}  // namespace juliascope::test
