// Seeded views of the kinds that have made deep zoom and `auto` go wrong.
#pragma once

#include "tests/support/scenes.h"

namespace juliascope::test {

// c lies beside a small copy of the Mandelbrot set, anywhere on its edge. The view shows the small
// Julia set around 0, or a part of it.
Scene small_copy(Random& random);
Scene copy_within_a_copy(Random& random);
// The view is one of the places that the steps take to that small Julia set.
Scene preimage_of_a_copy(Random& random);
// c lies just outside a cusp or a neck, so orbits crawl through a narrow gate.
Scene nearly_parabolic(Random& random);
Scene nearly_parabolic_copy(Random& random);
// The same from afar, so that the small Julia set is a few pixels of a wide view.
Scene distant_copy(Random& random);
// The view straddles a place where a count changes, because the orbit lands on the escape circle.
Scene edge_of_a_band(Random& random);

// These are views of the parameter plane.
Scene copy_on_the_map(Random& random);
// The middle of the view is inside a copy, and the view may be all inside or reach its edge.
Scene inside_a_copy(Random& random);
// Beside a copy, where the map is made of embedded Julia sets.
Scene around_a_copy(Random& random);
Scene on_the_needle(Random& random);
// For zⁿ + c, with a span of about 10^-depth.
Scene beside_a_misiurewicz_point(Random& random, int n, int depth);

}  // namespace juliascope::test
