// From a formula to the graphs that also carry its derivative along.
#pragma once

#include "render/formula/compile.h"

namespace juliascope {

SlopedProgram compile_slopes(const ParsedFormula& formula);

// Whether it has a complex derivative, but for any cuts and the edges between its cases.
bool is_analytic(const Typed& typed);

}  // namespace juliascope
