// The hairlines that take a parabolic Julia set's cusps to their pinch points; see
// render/rays/cusps.h.
#pragma once

#include <atomic>

#include "render/marks/pen.h"

namespace juliascope {

// This is quick. It is true for every parabolic c, and for few others.
bool may_have_cusps(const Scene& scene);

// Throws Cancelled.
void add_cusps(Pen& pen, const Scene& scene, Size picture, const std::atomic<bool>& cancel);

}  // namespace juliascope
