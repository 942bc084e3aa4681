// Finds where in a view rounding shows first.
#pragma once

#include <optional>

#include "render/compute/job.h"

namespace juliascope {

// Blocks show first around the place whose orbit is the first to hit a critical point, and a grid
// over the whole image can miss them. With pixels s apart by then, and a rounding error e in z² +
// c, they reach e / s² pixels from there. Gives that area, unless it is only a few pixels wide. The
// job is in float or double, and for a whole image.
std::optional<Rect> area_around_critical_point(const Job& job);

}  // namespace juliascope
