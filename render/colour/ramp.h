// The colours of what lies over a picture, such as a lesson's marks.
#pragma once

#include <array>

namespace juliascope {

// RGBA from 0 to 1, for the values 0, 0.5 and 1.
using Ramp = std::array<std::array<float, 4>, 3>;

}  // namespace juliascope
