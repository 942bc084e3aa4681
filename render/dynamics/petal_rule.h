// Finds the petals of a parabolic point: the sectors in which orbits creep towards it.
//
// The multiplier tells how many laps of the cycle, the `turn`, take an orbit back to the same
// petal. Those petals are a family. Most points have one family, but that of z + z⁴ has three.
#pragma once

#include "render/dynamics/dynamics.h"
#include "render/orbit/interior.h"

namespace juliascope {

// Where there are several, Newton's method has placed the point only roughly. This mends that too.
int petal_families(Dynamics& map, Dynamics::Cycle& cycle, int turn);

// Gives none if no orbit creeps in. That of 0 is tried first if it is the only critical point.
std::optional<InsideRule> petal_rule(Dynamics& map, const Dynamics::Cycle& cycle, int turn,
                                     int families, bool zero_is_critical);

}  // namespace juliascope
