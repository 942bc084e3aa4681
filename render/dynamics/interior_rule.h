// The rules by which render/orbit/interior.h times an orbit on its way to a cycle. attraction.h
// chooses among these and that of petal_rule.h.
#pragma once

#include <vector>

#include "render/orbit/interior.h"

namespace juliascope {

// For orbits whose cycle is not known.
InsideRule shrinking_rule();

// For the parameter plane, where each pixel has a cycle of its own.
InsideRule parameter_rule();

// For one attracting cycle. The disc of `radius` around the cycle's `point` must lie in its basin.
InsideRule cycle_rule(Complex<double> point, double radius, std::uint32_t period,
                      double multiplier_size);

// Gives the rule one more disc. `discs` holds them all, and must outlive the rule.
void add_disc(InsideRule& rule, std::vector<AttractorDisc>& discs, const AttractorDisc& disc);

}  // namespace juliascope
