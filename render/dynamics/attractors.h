// Finds the points that a formula's orbits converge on. The search does not depend on the view, so
// a basin keeps its colour wherever one looks.
#pragma once

#include "render/formula/program.h"

namespace juliascope {

// The attractors, sorted by their angle around 0. None if there are over Attractors::most.
Attractors find_attractors(const Program& program, Complex<double> c, Complex<double> k);

}  // namespace juliascope
