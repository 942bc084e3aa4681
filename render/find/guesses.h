// Reads from one orbit of 0 which centres and Misiurewicz points seem to lie within 2^log_radius of
// its c. The other orbits of that disc are estimated from dz/dc. The simplest come first.
#pragma once

#include "render/find/critical_orbit.h"
#include "render/find/newton.h"

namespace juliascope {

constexpr std::size_t most_guesses = 6;  // From one orbit.

// Both throw Cancelled. With a preperiod of 0, guess_periods() gives centres.
std::vector<Repetition> guess_periods(CriticalOrbit& orbit, std::uint32_t preperiod,
                                      double log_radius);
// This compares pairs of the orbit's points, and stops when the budget `pairs_left` is spent.
std::vector<Repetition> guess_misiurewicz_points(CriticalOrbit& orbit, double log_radius,
                                                 double& pairs_left);

}  // namespace juliascope
