// Just outside a cusp or a neck of the Mandelbrot set, a cycle with a multiplier near 1 has split
// into points that repel very weakly. Orbits crawl through the gate between them, and look trapped
// until they are through. For z² + c with c = 1/4 + ε, that takes π/√ε steps.
#pragma once

#include "render/dynamics/dynamics.h"

namespace juliascope {

// Roughly the steps that the present orbit will spend in such a gate. The result is 0 if the orbit
// soon escapes, is drawn in by a cycle, or does not crawl. For a gate that is shut it is 0 or huge,
// depending on rounding.
double steps_through_gate(Dynamics orbit);

}  // namespace juliascope
