// Finds nuclei and Misiurewicz points on the map of any formula. docs/map.md explains them.
#pragma once

#include "render/find/landmarks.h"
#include "render/scene/scene.h"

namespace juliascope {

// On the map of the scene, whose formula takes the place of Search::power. Distances are as that
// map's view shows them. Throws NotFound or Cancelled, and InputError if the formula has no such
// landmarks.
Landmark find_landmark_of(const Scene& scene, Search search);

}  // namespace juliascope
