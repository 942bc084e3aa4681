// A colouring's layers, with the top one first, and the buttons that add, move and remove them.
#pragma once

#include "app/gui/panels/panels.h"

namespace juliascope {

void draw_layer_list(const PanelContext& context);

}  // namespace juliascope
