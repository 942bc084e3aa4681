// All that marks are made of: straight lines with round ends. A dot is one of no length.
#pragma once

#include <vector>

#include "render/scene/view.h"

namespace juliascope {

// Lengths are shares of the picture's shorter side, so a poster looks like the screen.
struct Stroke {
    Offset from;
    Offset to;
    double radius;
    Rgb colour;
};

using Strokes = std::vector<Stroke>;

}  // namespace juliascope
