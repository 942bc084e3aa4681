// The colours of a picture, worked out the slow way: in double, with the library's powers, and with
// none of the code of render/colour.
#pragma once

#include <array>
#include <vector>

#include "render/paint/painting.h"

namespace juliascope::test {

// Between sRGB's values and amounts of light, both from 0 to 1.
double to_linear(double srgb);
double to_srgb(double linear);

// From 0 to 255, and not rounded. `samples` has all the picture's counts and fractions.
std::vector<std::array<double, 3>> true_colours(const Painting& painting, const Surface& samples);

}  // namespace juliascope::test
