// The controls for what is iterated: the formula's box and menu, and the fold with the rest.
#pragma once

#include "app/gui/panels/panels.h"

namespace juliascope {

void draw_formula_row(const PanelContext& context);
void draw_formula_fold(const PanelContext& context);

}  // namespace juliascope
