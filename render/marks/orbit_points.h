// One orbit, for drawing.
#pragma once

#include <atomic>
#include <vector>

#include "render/dynamics/dynamics.h"
#include "render/scene/scene.h"

namespace juliascope {

// The orbit of the centre of the scene's view, whose span says how many digits matter. At most 500
// points. Throws Cancelled.
std::vector<Complex<double>> orbit_of(Scene scene, const std::atomic<bool>& cancel);

// The attracting cycle that those points go on to, if they are seen to.
std::optional<Dynamics::Cycle> cycle_after(const std::vector<Complex<double>>& points,
                                           const Scene& scene);

}  // namespace juliascope
