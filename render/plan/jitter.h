// The test of double for a formula that has no finer precision to be compared with.
#pragma once

#include "render/plan/precision.h"

namespace juliascope {

// `jittered` is the job's program with every value moved a few times as far as rounding moves it.
// That changes the counts of chaotic pixels too, which no precision could mend. So the test fails
// only where the jitter also moves an orbit further than the distance to the next pixel's orbit.
Verdict compare_with_jitter(const Job& job, const std::shared_ptr<const Program>& jittered,
                            const std::atomic<bool>* cancel);

}  // namespace juliascope
