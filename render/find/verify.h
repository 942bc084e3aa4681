// Checks a landmark against its definition, by iterating it. It shares no equation with the search.
#pragma once

#include "render/find/newton.h"

namespace juliascope {

// Whether the orbit of 0 repeats as `repetition` says, for a c that is right to `places` decimals.
// The two points must agree as closely as those places allow. Each pair that a shorter period or
// preperiod would make equal must differ by more than that. Throws Cancelled.
bool repeats_as(int power, const DecimalPoint& c, long places, Repetition repetition,
                const std::atomic<bool>* cancel);

}  // namespace juliascope
