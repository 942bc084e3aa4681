// From a formula to the graphs that also carry its derivative along.
#pragma once

#include "render/formula/compile.h"

namespace juliascope {

// Whether the formula lacks a complex derivative, and so needs tangents rightwards and upwards.
bool needs_two_directions(const ParsedFormula& formula);

DerivativeProgram compile_derivative(const ParsedFormula& formula);

}  // namespace juliascope
