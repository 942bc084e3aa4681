// A line on what kind of place c is in its formula's Mandelbrot set.
#pragma once

#include <atomic>
#include <string>

#include "render/scene/scene.h"

namespace juliascope {

// For zⁿ + c it uses all of c's digits, and gives the cycle's period and multiplier. Any other
// formula is followed in double. The view and the plane are not read. Throws Cancelled.
std::string describe_c(const Scene& scene, const std::atomic<bool>* cancel);

}  // namespace juliascope
