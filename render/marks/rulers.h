// The axes and the scale.
#pragma once

#include "render/marks/stroke.h"

namespace juliascope {

constexpr double thin_stroke = 0.0013;

// `corner` is the picture's top right.
void add_axes(Strokes& strokes, const View& view, Offset corner);
void add_scale(Strokes& strokes, const View& view, Offset corner);

}  // namespace juliascope
