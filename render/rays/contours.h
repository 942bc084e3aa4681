// The lines along which a function that is known on a grid has one value, by marching squares.
#pragma once

#include <span>
#include <vector>

#include "render/base/size.h"
#include "render/scene/view.h"

namespace juliascope {

using Contour = std::vector<Offset>;

// `values` are at the centres of the pixels of a picture of that size, row after row from the top.
// The places are that picture's. A line that closes ends with its first point.
std::vector<Contour> contours_of(std::span<const double> values, Size grid, double level);

}  // namespace juliascope
