// Draws strokes into a picture's finished pixels.
#pragma once

#include "render/compute/surface.h"
#include "render/marks/stroke.h"

namespace juliascope {

// `colours` is in host memory, and holds the picture's rows from `first_row` on.
void draw_strokes(const Strokes& strokes, Size picture, const Surface& colours, int first_row);

}  // namespace juliascope
