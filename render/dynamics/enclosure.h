// Proves trapping discs for a typed formula; trap.h has the idea, and the code for z² + c.
#pragma once

#include "render/dynamics/dynamics.h"
#include "render/formula/compile.h"

namespace juliascope {

// A disc around the cycle's point that the step, in that precision, maps into itself after a lap
// that stays within the escape circle. It does not exist() if none is proved.
TrappingDisc<double> proved_trap(const ParsedFormula& formula, Complex<double> c, Complex<double> k,
                                 const Dynamics::Cycle& cycle, double radius_squared,
                                 bool in_float);

}  // namespace juliascope
