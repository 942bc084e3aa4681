// Finds the petals of a parabolic point: the sectors in which orbits creep towards it.
//
// The multiplier tells how many laps of the cycle, the `turn`, take an orbit back to the same
// petal. Those petals are a family. Most points have one family, but that of z + z⁴ has three.
#pragma once

#include "render/dynamics/dynamics.h"
#include "render/orbit/interior.h"

namespace juliascope {

// Counts the families. With several, it also refines cycle.point, which Newton's method left rough.
int petal_families(Dynamics& map, Dynamics::Cycle& cycle, int turn);

// None if no orbit creeps in. The orbit of 0 is tried first if 0 is the only critical point.
// `discs` is as for add_disc().
std::optional<InsideRule> petal_rule(Dynamics& map, const Dynamics::Cycle& cycle, int turn,
                                     int families, bool zero_is_critical,
                                     std::vector<AttractorDisc>& discs);

}  // namespace juliascope
