// Finds out what attracts the orbits that never end, so that render/orbit/interior.h can follow
// them there.
#pragma once

#include <span>

#include "render/base/warnings.h"
#include "render/dynamics/dynamics.h"
#include "render/orbit/interior.h"

namespace juliascope {

struct Attraction {
    InsideRule rule;  // Its kind is none if nothing was found.
    std::vector<Dynamics::Cycle> cycles{};
    Warnings warnings{};  // For the user, if the rule cannot show all that was found.
    // What the rule's `discs` point to.
    std::shared_ptr<std::vector<AttractorDisc>> discs =
        std::make_shared<std::vector<AttractorDisc>>();
};

// In the dynamic plane. A null program stands for z² + c. `seeds` are tried besides the
// search's own.
Attraction find_attraction(const Program* program, Complex<double> c, Complex<double> k,
                           double radius_squared, std::span<const Dynamics::Point> seeds);

}  // namespace juliascope
