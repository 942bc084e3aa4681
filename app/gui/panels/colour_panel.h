// The palettes, and the fold that has the rest of the colouring and the gradient editor.
#pragma once

#include "app/gui/panels/panels.h"

namespace juliascope {

void draw_palette_row(const PanelContext& context);

class ColourPanel {
public:
    void draw(const PanelContext& context);

private:
    void draw_gradient(Widgets& ui, Palette& palette);
    void drag_stop(Palette& palette, double position, double reach);
    void draw_stop(Widgets& ui, Palette& palette) const;

    std::size_t selected_ = 0;
};

}  // namespace juliascope
