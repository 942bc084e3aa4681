// Whether a kernel that gives the right results also does what its exercise is about.
#pragma once

#include <span>

#include "app/lab/compile.h"

namespace juliascope {

// These two say what is amiss, or else nothing.
std::string broken_rule(Rule rule, const Compilation& compilation);
// `warps` has, for each pixel, the warp that computed it.
std::string broken_tile_rule(std::span<const std::uint32_t> warps, int width);

// The share of lanes at work, as LaneUse defines it, for warps that the kernel itself has named.
double lane_use_of(std::span<const std::uint32_t> warps, std::span<const std::uint32_t> counts);

}  // namespace juliascope
