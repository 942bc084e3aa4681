// What is known about a formula, apart from its step. The Planner turns this into the plain numbers
// and switches of a Job, so no device needs to know it. The defaults claim nothing: they give the
// same counts with no shortcuts.
#pragma once

#include <cstdint>

#include "render/core/frame.h"
#include "render/scene/scene.h"

namespace juliascope {

struct Traits {
    // Far from 0, a step raises |z| to this power. The fraction of a count depends on it.
    int degree = 2;
    // A c for which the orbit of 0 never escapes. A GPU times its steps on that orbit.
    Complex<double> endless_c{};

    // z and -z have the same next point, so a centred view is its own mirror image.
    bool even = false;
    // Whether an orbit that has left the escape circle is sure to stay outside, rounding included.
    // If so, one test after a whole batch of steps is enough.
    bool (*escape_is_final)(Complex<double> c, double radius_squared) = nullptr;
    // A disc that no orbit leaves, exactly representable in that precision; see trap.h.
    Trap<double> (*find_trap)(Complex<double> c, double radius_squared, std::uint32_t max_iter,
                              Precision precision) = nullptr;
    // Small offsets from an orbit can be followed, as growth.h and perturbation.h do. That gives a
    // view its lead-in, and allows deep precision.
    bool can_be_perturbed = false;
};

// Those of z² + c.
const Traits& quadratic_traits();

}  // namespace juliascope
