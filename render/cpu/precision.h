// The two tests of whether a precision resolves a view.
#pragma once

#include <atomic>

#include "render/core/job.h"

namespace juliascope {

// Whether neighbouring pixels are several representable numbers apart.
bool pixels_are_distinct(const Job& job);

// Distinct pixels are not enough. Adding c rounds away what is small beside c, and an orbit that
// passes near 0 has just had its distance from its neighbour squared. So the same job in two
// precisions is compared on a sparse grid. Throws Cancelled.
bool looks_the_same(const Job& rough, const Job& fine, const std::atomic<bool>* cancel);

}  // namespace juliascope
