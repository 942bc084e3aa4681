// A scene's marks as a Drawing: orbits, labels, periodic points, rays, axes and a scale. The
// window and an export draw the same ones.
#pragma once

#include <atomic>

#include "render/marks/drawing.h"

namespace juliascope {

// False if drawing_of() is sure to give no shapes. This is quick.
bool has_shapes(const Scene& scene);

// Throws InputError or Cancelled.
Drawing drawing_of(const Scene& scene, Size picture, const std::atomic<bool>& cancel);

}  // namespace juliascope
