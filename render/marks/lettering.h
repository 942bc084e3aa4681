// Numbers as strokes, so that an export needs no font.
#pragma once

#include <string_view>

#include "render/marks/stroke.h"

namespace juliascope {

// The text may have digits and any of "+-.ei". `middle` is its middle, and `height` a digit's.
void add_number(Strokes& strokes, std::string_view text, Offset middle, double height, Rgb colour);

double width_of_number(std::string_view text, double height);

}  // namespace juliascope
