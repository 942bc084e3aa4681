// From a formula to the graphs that also carry its derivative along.
#pragma once

#include "render/formula/compile.h"

namespace juliascope {

// Whether it has no complex derivative, so that tangents rightwards and upwards are both needed.
bool needs_two_directions(const ParsedFormula& formula);

DerivativeProgram compile_derivative(const ParsedFormula& formula);

}  // namespace juliascope
