// One orbit, for drawing.
#pragma once

#include <atomic>
#include <vector>

#include "render/scene/scene.h"

namespace juliascope {

// Of the centre of the scene's view, whose span says how many digits matter. At most 500 points.
// Throws Cancelled.
std::vector<Complex<double>> orbit_of(Scene scene, const std::atomic<bool>& cancel);

}  // namespace juliascope
