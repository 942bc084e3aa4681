// A scene has two views: one of the Julia set, and one of the map on which c lies. Its plane says
// which of them is the picture.
#pragma once

#include "render/camera/whole_view.h"
#include "render/scene/named_formulas.h"
#include "render/scene/view.h"

namespace juliascope {

// The scene with the other plane as its picture. A projection and its view are dropped, and so are
// orbits and labels, whose points would mean something else in the other plane.
Scene swapped(const Scene& scene);

// The view of `plane`, whether or not that is the picture. A projected one counts as the whole set.
View view_of(const Scene& scene, Plane plane);
void set_view(Scene& scene, Plane plane, const View& view);

// Where a point lies in a view.
Offset place_in(const View& view, const DecimalPoint& point);

bool is_in_view(const View& view, Size size, const DecimalPoint& point);

// Moves the map to c, if a map of that size does not show c. A zoomed-in map also widens by the
// distance that it moves, since it would show nothing of interest at its old depth.
void bring_c_into_view(Scene& scene, Size size);

// After a change of set, a zoomed-in view would show nothing. This resets it to the whole set.
void leave_close_view(Scene& scene, Plane plane);

// c has moved from `earlier`, and the Julia set with it. This widens the Julia view, if need be,
// until the set's movement fits in the view.
void follow_c(Scene& scene, const DecimalPoint& earlier, int power);

// For a scene whose step has just been changed from that of `before`. The view stays only if the
// user chose it and it still shows the set.
void follow_new_step(Scene& scene, const Scene& before);

}  // namespace juliascope
