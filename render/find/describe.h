// A line on what kind of place c is in its formula's Mandelbrot set.
#pragma once

#include <atomic>
#include <optional>
#include <string>

#include "render/find/newton.h"
#include "render/scene/scene.h"

namespace juliascope {

struct DescriptionOfC {
    std::string line;
    // How the orbit of 0 repeats, if the formula is zⁿ + c and the line gives c a multiplier of 0
    // or calls it a Misiurewicz point.
    std::optional<Repetition> landmark{};
};

// For zⁿ + c it uses all of c's digits, and gives the cycle's period and multiplier. Any other
// formula is followed in double. The view and the plane are not read. Throws Cancelled.
DescriptionOfC describe_c(const Scene& scene, const std::atomic<bool>* cancel);

}  // namespace juliascope
