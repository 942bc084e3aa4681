// A scene's marks as a Drawing: orbits, labels, the fixed points and the cycle, axes and a scale.
// The window and an export draw the same ones.
#pragma once

#include <atomic>

#include "render/marks/drawing.h"

namespace juliascope {

// Only the shape of `picture` matters. Throws Cancelled.
Drawing drawing_of(const Scene& scene, Size picture, const std::atomic<bool>& cancel);

}  // namespace juliascope
