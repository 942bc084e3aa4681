// From a formula to the graphs that also carry its derivative along.
#pragma once

#include "render/formula/compile.h"

namespace juliascope {

DerivativeProgram compile_derivative(const ParsedFormula& formula);

}  // namespace juliascope
