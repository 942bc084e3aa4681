// Series approximation: the host takes the first steps of a parameter-plane picture for all pixels.
//
// For a long time every pixel's offset is nearly a multiple of its dc, and for a good while longer
// a short polynomial in it. That polynomial is carried along the reference orbit together with a
// bound on all that it leaves out, for as long as the bound stays as small as double's rounding.
#pragma once

#include "render/orbit/perturbed_orbit.h"

namespace juliascope {

struct FirstStretch {
    std::uint32_t end = 0;  // An index in the reference orbit. No pixel has escaped before it.
    OffsetSeries<double> series;
};

// For the pixels with dc = u × 2^exponent, where |u| is at most `reach`.
FirstStretch first_stretch(const ReferenceView<double>& orbit, double radius_squared, int exponent,
                           double reach);

}  // namespace juliascope
