// The equipotentials of zⁿ + c that a picture shows, in either plane and at any depth.
#pragma once

#include <atomic>

#include "render/rays/contours.h"

namespace juliascope {

// With no potentials given, it takes about eight powers of 1/n that show well. The scene's formula
// must be zⁿ + c, with that n. Throws Cancelled.
std::vector<Contour> equipotentials_of(const Scene& scene, int power, Size picture,
                                       const std::vector<Decimal>& potentials,
                                       const std::atomic<bool>* cancel);

}  // namespace juliascope
