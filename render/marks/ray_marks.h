// The marks that only zⁿ + c has: external rays, equipotentials and the points of a period.
#pragma once

#include <atomic>

#include "render/marks/pen.h"

namespace juliascope {

// Throws InputError or Cancelled.
void add_ray_marks(Pen& pen, const Scene& scene, Size picture, const std::atomic<bool>& cancel);

}  // namespace juliascope
