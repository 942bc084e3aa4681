// The last part of a ray in a Julia set, where it creeps into a parabolic point or one that barely
// repels. With q petals, it takes about 1/r^q laps to come within r, so no walk gets there.
//
// Near such a point a lap is g(z) = z + a(z − α)^(q+1) + ..., which hardly moves z. It then acts
// like a flow with the velocity (g(z) − z) log g'(z) / (g'(z) − 1), and the ray is a line of that
// flow, to within the length of one lap.
#pragma once

#include "render/rays/parabolic.h"
#include "render/rays/ray_walk.h"
#include "render/rays/sight.h"

namespace juliascope {

constexpr double log_creeping_excess = -5;  // The flow needs log₂|g'(z) − 1| to be below this.

enum class Creep {
    landed,
    too_soon,  // Laps in sight are still longer than a pixel, or the ray only passes through a
               // gate.
    lost       // The flow cannot be followed to its end as finely as the sight needs.
};

// Draws from `start`, unless the result is other than `landed`. Throws Cancelled.
Creep draw_creeping_tail(CurvePen& pen, const RayWalk& walk, const RayPoint& start,
                         const std::optional<Parabolic>& parabolic);

}  // namespace juliascope
