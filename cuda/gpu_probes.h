// Measurements of a GPU, for the benchmark and the classroom. No picture is made through these.
#pragma once

#include "cuda/gpu.h"

namespace juliascope {

enum class Transfer { explicit_copy, managed };

// A picture that goes to the host in bands.
struct StreamPlan {
    int bands = 8;
    int streams = 1;
    bool computes = true;
    bool copies = true;
};

// A launch for each row of a picture, as a graph or one by one; or a single launch.
enum class Launching { graph, separate, single };

class GpuProbes {
public:
    GpuProbes() = default;
    GpuProbes(const GpuProbes&) = delete;
    GpuProbes& operator=(const GpuProbes&) = delete;
    virtual ~GpuProbes() = default;

    // The kernel time of counting the job in one uncut launch. `result`, if given, gets the counts.
    virtual double time_kernel(const Job& job, const LaunchSettings& launch, Channels channels,
                               Surface* result) = 0;

    // Fused multiply-adds a second, in a loop of nothing else.
    virtual double measure_peak(Precision precision) = 0;

    // The time from a launch until the CPU has read every count, and the sum of the counts.
    virtual double time_round_trip(const Job& job, const LaunchSettings& launch, Transfer transfer,
                                   std::uint64_t& sum) = 0;

    // These two run the naive kernel `runs` times, and return the wall-clock time of each run until
    // the GPU is done. They put the counts into `result`, which is in host memory.
    virtual std::vector<double> time_streams(const Job& job, const StreamPlan& plan, int runs,
                                             const Surface& result) = 0;
    virtual std::vector<double> time_launches(const Job& job, Launching how, int runs,
                                              const Surface& result) = 0;
};

// Throws as open_gpu() does.
std::unique_ptr<GpuProbes> open_probes(int device);

}  // namespace juliascope
