// The axes and the scale.
#pragma once

#include "render/marks/pen.h"

namespace juliascope {

void add_axes(Pen& pen, const View& view);
void add_scale(Pen& pen, const View& view);

}  // namespace juliascope
