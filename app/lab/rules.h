// Whether a kernel that gives the right results also does what its exercise is about.
#pragma once

#include <span>

#include "app/lab/compile.h"
#include "app/simulator/observations.h"

namespace juliascope {

// These two say what is amiss, or else nothing.
std::string broken_rule(Rule rule, const Compilation& compilation);
// `warps` has, for each pixel, the warp that computed it.
std::string broken_tile_rule(std::span<const std::uint32_t> warps, int width);

// The share of lanes at work, as LaneUse defines it, for warps that the kernel itself has named.
double lane_use_of(std::span<const std::uint32_t> warps, std::span<const std::uint32_t> counts);

// A GPU does not tell a program this, so it is always the simulator's figure, on a picture of whole
// tiles. Throws as the simulator does.
simulator::Traffic traffic_of_transposing(const Compilation& compilation, double limit_s);
std::string broken_traffic_rule(const simulator::Traffic& traffic);

}  // namespace juliascope
