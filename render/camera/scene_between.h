// The way from one scene to another, as in a leg of a tour.
#pragma once

#include "render/scene/scene.h"

namespace juliascope {

// On the straight line, with the digits of both ends. `t` runs from 0 to 1.
DecimalPoint point_between(const DecimalPoint& from, const DecimalPoint& to, double t);

// The scene a share `t` of the way from one to the other. Each setting is interpolated as its row
// in scene_fields.h says. Where neither view holds the other, or the sets differ, the camera zooms
// out first and then in.
Scene scene_between(const Scene& from, const Scene& to, double t);

}  // namespace juliascope
