// Finds where in a view rounding shows first.
#pragma once

#include <optional>

#include "render/compute/job.h"

namespace juliascope {

// Rounding makes blocks of equal pixels, first around the place whose orbit is the first to hit a
// critical point. A grid over the whole image can miss them. If pixels are s apart by then, and z²
// + c has a rounding error e, the blocks reach e / s² pixels from that place. This gives their
// area, unless it is only a few pixels wide. The job is in float or double, and for a whole image.
std::optional<Rect> area_around_critical_point(const Job& job);

}  // namespace juliascope
