// Reads from one orbit of any formula which landmarks seem to lie in a disc around its c. The other
// orbits of that disc are estimated from the Jacobian.
#pragma once

#include "render/find/formula_newton.h"

namespace juliascope {

struct FormulaGuesses {
    std::vector<Repetition> repetitions;  // The simplest come first.
    // log₂ of how far c seems to be from the nearest nucleus, which is about as far as the set is.
    double log_nearest = HUGE_VAL;
};

enum class LandmarkKind { nucleus, tip };

// The disc has the radius 2^log_radius, and is round on the screen of the map's view. The orbit
// must have Tracks::c_and_z1, and is followed no further than `last_step`. Throws Cancelled.
FormulaGuesses guess_landmarks(FreeOrbit& orbit, LandmarkKind kind, double log_radius,
                               const Shear& shear, std::uint32_t last_step);

}  // namespace juliascope
