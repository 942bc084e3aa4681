// Finds out what attracts the orbits that never end, so that render/orbit/interior.h can follow
// them there. It does not depend on the view, so the inside keeps its colours wherever one looks.
#pragma once

#include "render/base/warnings.h"
#include "render/dynamics/dynamics.h"
#include "render/orbit/interior.h"

namespace juliascope {

struct Attraction {
    InsideRule rule;  // Its kind is none if nothing was found.
    std::vector<Dynamics::Cycle> cycles{};
    Warnings warnings{};  // For the user, if the rule cannot show all that was found.
};

// In the dynamic plane. A null program stands for z² + c.
Attraction find_attraction(const Program* program, Complex<double> c, Complex<double> k,
                           double radius_squared);

}  // namespace juliascope
