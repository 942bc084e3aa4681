// Two demonstrations of how work is queued. GpuProbes says what each takes and gives.
#pragma once

#include "cuda/gpu_probes.h"

namespace juliascope {

std::vector<double> time_streams(int device, const Job& job, const StreamPlan& plan, int runs,
                                 const Surface& result);

std::vector<double> time_launches(int device, const Job& job, Launching how, int runs,
                                  const Surface& result);

}  // namespace juliascope
