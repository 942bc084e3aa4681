// Just outside a cusp or a neck of the Mandelbrot set, a cycle with a multiplier near 1 has split
// into points that repel very weakly. Orbits crawl through the gate between them, and look trapped
// until they are through. For c = 1/4 + ε that takes π/√ε steps.
#pragma once

#include "render/core/escape.h"

namespace juliascope {

// Roughly the steps that the orbit of 0 under zⁿ + c spends in such a gate. It is 0 if that orbit
// soon escapes, is drawn in by a cycle, or does not crawl. It is huge for a gate that is shut.
double steps_through_gate(int power, Complex<double> c);

}  // namespace juliascope
