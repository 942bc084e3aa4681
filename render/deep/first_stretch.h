// Series approximation: the host takes the first steps of a picture for all pixels.
//
// For a long time every pixel's offset is nearly a multiple of its place in the view, and for a
// good while longer a short polynomial in it. That polynomial is carried along the reference orbit
// together with a bound on all that it leaves out, for as long as the bound stays as small as
// double's rounding.
#pragma once

#include "render/deep/reference_orbit.h"
#include "render/orbit/perturbed_orbit.h"

namespace juliascope {

struct FirstStretch {
    std::uint32_t end = 0;  // An index in the reference orbit. No pixel has escaped before it.
    OffsetSeries<double> series;
};

// For the pixels whose first d, or whose dc if c varies, is u × 2^exponent with |u| up to `reach`.
FirstStretch first_stretch(const ReferenceOrbit& orbit, bool c_varies, int exponent, double reach);

}  // namespace juliascope
