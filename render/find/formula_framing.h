// Chooses the views of framing.h for any formula.
//
// Let z be an offset from a critical point, and Q(z) what one step makes of it. Near a nucleus, a
// lap of the period takes z to L Q(z) + J (c - nucleus), where L and J are the orbit's Jacobians
// with respect to z₁ and c. So L sets the size of the embedded Julia set, and the inverse of J
// takes that set's parameter to the map. J need not be conformal, and then the copy's view gets a
// shear.
#pragma once

#include "render/find/framing.h"

namespace juliascope {

// For the place c on the scene's map. Throws Cancelled, and InputError if the formula has no
// critical point to frame.
Framing views_of_place(const Scene& scene, const DecimalPoint& c, const std::atomic<bool>* cancel);

}  // namespace juliascope
