// The Riemann sphere as a projection of the view, so that every device draws it as it does any
// other.
//
// The globe fills the unit disc. The point of the globe that is seen at p has the stereographic
// coordinate s = p / (1 + √(1 − |p|²)). Turning the globe is then the Möbius map
// z = exp(i spin) (C s + i S) / (C + i S s), where C and S are the cosine and sine of tilt / 2.
// Outside the disc s is p, which is the hidden half laid flat. Pictures cover that part.
#pragma once

#include "render/formula/translate.h"

namespace juliascope {

// From a point of the view to the point that it stands for: through the sphere, if that is shown,
// and then through the formula's own projection. Constants are worked out to `places`.
Typed whole_projection(const Formula& formula, long places = formula_places);

}  // namespace juliascope
