// Measurements of the GPU itself, and of ways to get results off it.
#pragma once

#include "cuda/runtime/launcher.h"

namespace juliascope {

// See Gpu::measure_peak and Gpu::time_round_trip.
double measure_fma_rate(const Launcher& launcher, Precision precision);
double measure_round_trip(const Launcher& launcher, const Job& job, const LaunchSettings& launch,
                          Memory memory, std::uint64_t& sum);

}  // namespace juliascope
