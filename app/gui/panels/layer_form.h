// The controls of one layer that no row of render/scene/layer_fields.h can describe.
#pragma once

#include "app/gui/panels/panels.h"

namespace juliascope {

// What the list of layers calls it.
std::string name_of(const ColourLayer& layer);

// The menu of sources and, for a shade, its formula.
void draw_layer_source(const PanelContext& context, ColourLayer& layer);
// The blend mode, the opacity and the mask.
void draw_layer_mixing(const PanelContext& context, ColourLayer& layer);

}  // namespace juliascope
