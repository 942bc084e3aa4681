// Finds out what attracts the orbits that never end, so that render/core/interior.h can follow them
// there. It does not depend on the view, so the inside keeps its colours wherever one looks.
#pragma once

#include <string>

#include "render/core/interior.h"
#include "render/formula/dynamics.h"

namespace juliascope {

struct Attraction {
    InsideRule rule;  // Its kind is none if nothing was found.
    std::vector<Dynamics::Cycle> cycles{};
    std::string warning{};  // For the user, if the rule cannot show all that was found.
};

// In the dynamic plane. A null program stands for z² + c.
Attraction find_attraction(const Program* program, Complex<double> c, Complex<double> k,
                           double radius_squared);

// For orbits whose cycle is not known.
InsideRule shrinking_rule();

// For the parameter plane, where each pixel has a cycle of its own.
InsideRule parameter_rule();

// For one attracting cycle, of which the disc with that radius around `point` lies in the basin.
InsideRule cycle_rule(Complex<double> point, double radius, std::uint32_t period,
                      double multiplier_size);

}  // namespace juliascope
