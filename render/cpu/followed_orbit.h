// One orbit of a typed formula, point by point, for showing and describing it.
#pragma once

#include <vector>

#include <atomic>

#include "render/compute/job.h"

namespace juliascope {

struct FollowedOrbit {
    enum class Fate { lasts, escapes, converges };

    std::vector<Complex<double>> points;  // The first z, and one for each step.
    Fate fate = Fate::lasts;
};

// The orbit of the job's first pixel, in double, up to its budget. The job must have a program.
// `start` is the number of its first point, if it has several.
FollowedOrbit follow_orbit(const Job& job, std::uint32_t start = 0);

// The orbit of the scene's centre, in big numbers of `bits` bits.
FollowedOrbit follow_exactly(const Scene& scene, const Job& job, long bits, std::uint32_t start,
                             const std::atomic<bool>* cancel);

}  // namespace juliascope
