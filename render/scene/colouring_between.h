// One colouring fading into another, as in a tour.
#pragma once

#include "render/scene/colour_stack.h"

namespace juliascope {

// `t` runs from 0 to 1.
Colouring colouring_between(const Colouring& from, const Colouring& to, double t);

}  // namespace juliascope
