// Draws into a picture's finished pixels.
#pragma once

#include "render/compute/surface.h"
#include "render/marks/drawing.h"
#include "render/scene/pixel_format.h"

namespace juliascope {

// `colours` is in host memory, and holds the picture's rows from `first_row` on.
void ink_shapes(const Drawing& drawing, Size picture, const Surface& colours, int first_row = 0);

// The same, over any globe. `format` is that of `colours`.
void ink_drawing(const Drawing& drawing, Size picture, PixelFormat format, const Surface& colours,
                 int first_row = 0);

}  // namespace juliascope
