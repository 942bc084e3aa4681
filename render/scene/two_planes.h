// A scene has two views: one of the Julia set, and one of the map on which c lies. Its plane says
// which of them is the picture.
#pragma once

#include "render/scene/view.h"

namespace juliascope {

// The parameter plane of the formula, with no projection.
Formula map_formula(const Formula& formula);

// With the other view as the picture. A projection belongs to the picture, and is dropped with its
// view. So is a pinned orbit, whose point would stand for something else.
Scene swapped(const Scene& scene);

// Either view, whichever is the picture. A projected picture counts as the whole set.
View view_of(const Scene& scene, Plane plane);
void set_view(Scene& scene, Plane plane, const View& view);

// Where a point lies in a view.
Offset place_in(const View& view, const DecimalPoint& point);

bool is_in_view(const View& view, Size size, const DecimalPoint& point);

// If a map of that size does not show c, it moves there. A close map also widens by as much as it
// moves, since it would find nothing at its own depth.
void bring_c_into_view(Scene& scene, Size size);

// A new set leaves nothing to see in a close view, so that goes back to the whole of it.
void leave_close_view(Scene& scene, Plane plane);

// The Julia view has been showing the set of `earlier`. If c is now too far from that for the view
// to hold the change, it widens until it does.
void follow_c(Scene& scene, const DecimalPoint& earlier, int power);

}  // namespace juliascope
