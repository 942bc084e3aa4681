// A layer's palette: the built-in ones, the gradient, and the user's library.
#pragma once

#include "app/gui/panels/gradient_editor.h"
#include "app/gui/panels/library_controls.h"

namespace juliascope {

class PaletteForm {
public:
    void draw(const PanelContext& context, ColourLayer& layer);

private:
    void draw_library(const PanelContext& context, ColourLayer& layer);

    GradientEditor gradient_;
    LibraryControls library_{Library::palettes};
    bool open_ = false;
};

}  // namespace juliascope
