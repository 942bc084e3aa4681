// The tests of whether a precision resolves a view. They take a job for a whole image, with its
// shortcuts on, and those that compute throw Cancelled.
#pragma once

#include <atomic>

#include "render/compute/job.h"

namespace juliascope {

// After the lead-in, a whole grid is followed for this many steps. That keeps the choice quick.
constexpr std::uint32_t grid_steps = 1 << 12;

// No test follows a point further than this in deep precision, whose steps cost more.
constexpr std::uint32_t deep_slow_steps = 1 << 16;

enum class Verdict {
    holds,
    fails,
    unknown,  // Pixels last too long to be followed to the iteration limit in a moment.
};

// The relative distance between neighbouring numbers in the job's precision.
double epsilon_of(const Job& job);

// Whether neighbouring pixels are several representable numbers apart.
bool pixels_are_distinct(const Job& job);

// Distinct pixels are not enough. Adding c rounds away what is small beside c, an orbit that passes
// near 0 has just had its distance from its neighbour squared, and a slow orbit can hang on the
// last digits of c. So the same job in two precisions is compared on some of its pixels.
Verdict compare_precisions(const Job& rough, const Job& fine, const std::atomic<bool>* cancel);

// compare_precisions() excuses the chaotic pixels, whose counts differ between any two precisions.
// This test does not.
bool whole_counts_agree(const Job& rough, const Job& fine, const std::atomic<bool>* cancel);

// Equal counts do not make an equal picture. Inside the set all counts are the limit, and only the
// pattern shows what rounding has done. This compares the patterns and inner basins of two jobs
// that have their trace rules. Distances and normals need no test: rounding that leaves a count's
// fraction as it is has moved the point by a tiny part of its distance from the set.
bool patterns_agree(const Job& rough, const Job& fine, const std::atomic<bool>* cancel);

// A test of double that needs no finer precision: rounding acts like a slightly different c, so
// it does no harm if moving c by a few times as much changes nothing.
Verdict compare_with_nudged_c(const Job& job, const std::atomic<bool>* cancel);

// A grid misses a thin or small set, which rounding can still turn from dust to solid. But whatever
// holds orbits for long also holds the points around 0. So these two tests are for a few such
// points, and ask only whether most of them last as long as they should.
Verdict compare_fates(const Job& rough, const Job& fine, const std::atomic<bool>* cancel);
Verdict compare_fates_with_nudged_c(const Job& job, const std::atomic<bool>* cancel);

}  // namespace juliascope
