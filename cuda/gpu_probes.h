// Measurements of a GPU, for the benchmark and the classroom. No picture is made through these.
#pragma once

#include "cuda/gpu.h"

namespace juliascope {

enum class Transfer { explicit_copy, managed };

class GpuProbes {
public:
    GpuProbes() = default;
    GpuProbes(const GpuProbes&) = delete;
    GpuProbes& operator=(const GpuProbes&) = delete;
    virtual ~GpuProbes() = default;

    // The kernel time of the job's first pass as one uncut launch. If `result` is given, it gets
    // the counts.
    virtual double time_kernel(const Job& job, const LaunchSettings& launch, Channels channels,
                               Surface* result) = 0;

    // Fused multiply-adds a second, in a loop of nothing else.
    virtual double measure_peak(Precision precision) = 0;

    // The time from a launch until the CPU has read every count, and the sum of the counts.
    virtual double time_round_trip(const Job& job, const LaunchSettings& launch, Transfer transfer,
                                   std::uint64_t& sum) = 0;
};

// Throws as open_gpu() does.
std::unique_ptr<GpuProbes> open_probes(int device);

}  // namespace juliascope
