// The controls of one layer that no row of render/scene/layer_fields.h can describe.
#pragma once

#include "app/gui/panels/panels.h"

namespace juliascope {

// What the list of layers calls it.
std::string name_of(const ColourLayer& layer);

class LayerForm {
public:
    // The menu of sources and, for a shade, its formula.
    void draw_source(const PanelContext& context, ColourLayer& layer);

private:
    void draw_shade(const PanelContext& context, ColourLayer& layer);

    Shade before_typing_;
    bool shows_words_ = false;
};

// The blend mode, the opacity and the mask.
void draw_layer_mixing(const PanelContext& context, ColourLayer& layer);

}  // namespace juliascope
