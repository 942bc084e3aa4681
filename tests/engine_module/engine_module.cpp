// The Engine in a shared module, as a binding for another language would have it. It links only if
// every layer below the Engine is position-independent, and none needs app/.
#include <algorithm>

#include "render/engine/engine.h"

// The counts of the default scene in double, with a limit of 50.
extern "C" void engine_counts(int width, int height, std::uint32_t* counts) {
    juliascope::Scene scene;
    scene.precision = juliascope::Precision::float64;
    scene.fix_limit(50);
    std::ranges::copy(juliascope::Engine().compute(scene, {width, height}).surface.counts(),
                      counts);
}
