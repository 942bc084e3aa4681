// Tests of double for any formula but zⁿ + c, which need no finer precision.
#pragma once

#include "render/plan/precision.h"

namespace juliascope {

// `jittered` is the job's program with every value moved a few times as far as rounding moves it.
// That changes the counts of chaotic pixels too, which no precision could mend. So the test fails
// only where the jitter also moves an orbit further than the distance to the next pixel's orbit.
Verdict compare_with_jitter(const Job& job, const std::shared_ptr<const Program>& jittered,
                            const std::atomic<bool>* cancel);

// Whether double is so far from its limits that it need not be compared with deep precision.
bool double_is_clearly_enough(const Job& job, const std::shared_ptr<const Program>& jittered,
                              const std::atomic<bool>* cancel);

}  // namespace juliascope
