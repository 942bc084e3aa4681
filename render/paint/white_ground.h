// Whether a colouring is black on white, as the look `journal` is. What is laid over such a picture
// takes colours that suit paper.
#pragma once

#include <algorithm>

#include "render/scene/colouring.h"

namespace juliascope {

// True if the lowest layer fills the outside of the set with one pale colour.
inline bool has_white_ground(const Colouring& colouring) {
    const ColourLayer& ground = colouring.layers.front();
    return ground.source == Source::solid && ground.visible && ground.mask <= Mask::outside &&
           std::min({ground.colour.r, ground.colour.g, ground.colour.b}) >= 200;
}

}  // namespace juliascope
