// On a card that is slow in double, `auto` takes deep-2float in place of deep.
#pragma once

#include <atomic>

#include "render/compute/job.h"

namespace juliascope {

// Whether a grid of the samples of `job`, which is in deep precision, has the same firm counts in
// deep-2float. Both functions take the job's own scene, and throw Cancelled.
bool two_floats_are_exact(const Job& job, const Scene& scene, const std::atomic<bool>* cancel);

// The job in deep-2float, if that is exact and `auto` had chosen deep. Otherwise the job as it is.
Job in_two_floats_if_exact(const Job& job, const Scene& scene, const std::atomic<bool>* cancel);

}  // namespace juliascope
