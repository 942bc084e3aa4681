// z -> z³ + c, written by hand. A typed z^3+c rounds just as this does, and is timed against it.
#pragma once

#include <cmath>

#include "render/core/host_device.h"

namespace juliascope {

// x (x² - 3y²) + iy (3x² - y²) + c, in six instructions.
template <typename Point>
JULIASCOPE_HD Point cubic_step(Point z, Point c) {
    using T = decltype(z.re);
    const T xx = z.re * z.re;
    const T yy = z.im * z.im;
    return {std::fma(z.re, std::fma(T{-3}, yy, xx), c.re),
            std::fma(z.im, std::fma(T{3}, xx, -yy), c.im)};
}

}  // namespace juliascope
