// A palette as a bar, whose stops can be dragged, added and coloured.
#pragma once

#include "app/gui/widgets/widgets.h"
#include "render/scene/colour_layer.h"

namespace juliascope {

class GradientEditor {
public:
    void draw(Widgets& ui, ColourLayer& layer);

private:
    void draw_gradient(Widgets& ui, Palette& palette, const PaletteStyle& style);
    void drag_stop(Palette& palette, const PaletteStyle& style, double position, double reach);
    void draw_stop(Widgets& ui, Palette& palette) const;

    std::size_t selected_ = 0;
};

}  // namespace juliascope
