// Proves that z and -z have the same count, bit for bit, by following the sign through a step's
// operations. Rounding treats both signs alike, so what holds for exact numbers holds here.
#pragma once

#include "render/formula/graph.h"

namespace juliascope {

// True if the step takes -z to the same point as z, or to the opposite one.
bool has_half_turn_symmetry(const Graph& step, bool uses_prev);

}  // namespace juliascope
