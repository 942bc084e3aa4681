// What the second pass should find for an orbit, worked out from its points with the library's own
// functions and none of render/core.
#pragma once

#include <complex>
#include <vector>

#include "render/scene/scene.h"

namespace juliascope::test {

using LongComplex = std::complex<long double>;

// `points` runs from the first to the first outside. `fraction` is its count's, from 0 to 1.
double true_texture(const Texturing& texture, const std::vector<LongComplex>& points, LongComplex c,
                    double fraction);

// As a complex number of length 1.
LongComplex unpacked_normal(std::uint32_t normal);

}  // namespace juliascope::test
