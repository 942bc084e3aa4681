// Proves that z and -z have the same count, bit for bit, by following the sign through a step's
// operations. Rounding treats both signs alike, so what holds for exact numbers holds here.
#pragma once

#include "render/formula/graph.h"

namespace juliascope {

// An even step takes -z to the same point as z, and an odd one to the opposite point.
enum class Symmetry { none, odd, even };

Symmetry symmetry_of(const Graph& step, bool uses_prev);

// Whether z and -z have the same size; see Program::Code.
bool has_even_size(const Graph& size);

}  // namespace juliascope
