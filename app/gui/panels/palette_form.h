// A layer's palette: the built-in ones, the gradient, and the user's library.
#pragma once

#include "app/gui/panels/gradient_editor.h"
#include "app/gui/panels/panels.h"

namespace juliascope {

void draw_palette_swatches(Widgets& ui, ColourLayer& layer);

class PaletteForm {
public:
    // It is a fold.
    void draw(const PanelContext& context, ColourLayer& layer);

private:
    void draw_library(const PanelContext& context, ColourLayer& layer);

    GradientEditor gradient_;
    std::string name_;
    bool open_ = false;
};

}  // namespace juliascope
