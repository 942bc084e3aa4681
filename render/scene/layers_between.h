// The layers of a film's frame, on the way from one keyframe to the next.
#pragma once

#include <vector>

#include "render/scene/colour_layer.h"

namespace juliascope {

// A layer that has a partner in the other list moves its settings towards that one's. Any other
// fades out or in. `t` runs from 0 to 1.
std::vector<ColourLayer> layers_between(const std::vector<ColourLayer>& from,
                                        const std::vector<ColourLayer>& to, double t);

}  // namespace juliascope
