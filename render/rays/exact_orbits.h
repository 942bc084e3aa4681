// Plain iteration in big numbers, for where double or perturbation would lose the answer.
#pragma once

#include <vector>

#include "render/rays/ray_plane.h"

namespace juliascope {

// An orbit in a Julia set, with its derivative by the first point.
struct DerivedOrbit {
    // Throws Cancelled. An orbit that is far outside the set stays where it is.
    void step(const RayPlane& plane, std::size_t steps = 1);

    BigPoint z;
    BigPoint derivative = big_point(1.0);
};

// Newton's method for z(preperiod + period) = z(preperiod), in the bits of `z`.
struct RepeatingStep {
    RepeatingStep(const RayPlane& plane, const BigPoint& z, std::size_t preperiod,
                  std::size_t period);

    // After the preperiod, one lap moves an orbit by some amount. This is the move of z that does.
    Wide move;
    Wide excess;  // The lap's derivative, less 1.

    [[nodiscard]] Wide to_repeating_point() const { return move / excess * Point(-1); }
};

// The n-th root of `w` that is nearest in direction to `near`, in the bits of `w`.
BigPoint root_beside(const BigPoint& w, int power, Wide near);

// The potential and the angle of a point, after so many steps that double would not hold them.
struct ExactEscape {
    std::size_t steps;
    BigFloat potential;
    BigFloat radians;
};

// It has the bits of `point`. Nothing if the orbit lasts `most_steps`. Throws Cancelled.
std::optional<ExactEscape> exact_escape(const RayPlane& plane, const BigPoint& point,
                                        std::size_t most_steps);

}  // namespace juliascope
