// Finds the cycle that attracts the orbit of 0. There is one if and only if c lies inside a
// component of the Mandelbrot set, and its length is that component's period.
#pragma once

#include "render/find/critical_orbit.h"

namespace juliascope {

struct ExactCycle {
    std::uint32_t period;
    // What one trip round the cycle multiplies a small offset by. It is 0 at the centre of the
    // component.
    Complex<double> multiplier;
    // log₂ of how far |multiplier| is from 1, which may be less than a double can show.
    double log_margin;
    // Whether c is a point of the component's edge, rounded. There the multiplier's size is 1.
    bool neutral;
};

// Extends the orbit only as far as needed. Throws Cancelled.
std::optional<ExactCycle> cycle_of(CriticalOrbit& orbit);

}  // namespace juliascope
