// All the points of one period in a Julia set of zⁿ + c.
#pragma once

#include <vector>

#include "render/rays/parabolic.h"

namespace juliascope {

constexpr double max_periodic_points = 1024;  // A period p has up to nᵖ.

struct PeriodicPoint {
    Point z;
    Point multiplier;
};

// Those whose least period it is. `parabolic` is what as_parabolic() gives for the plane's c.
// Throws InputError or Cancelled.
std::vector<PeriodicPoint> periodic_points(const RayPlane& plane, int period,
                                           const std::optional<Parabolic>& parabolic);

// One of those in that many bits.
BigPoint refined(const PeriodicPoint& point, const RayPlane& plane, int period, long bits);

}  // namespace juliascope
