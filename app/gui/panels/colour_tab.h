// The tab that sets how the picture is coloured. c stays at its top while the rest scrolls.
#pragma once

#include "app/gui/panels/gradient_editor.h"
#include "app/gui/panels/panels.h"

namespace juliascope {

// The built-in palettes.
void draw_palette_row(const PanelContext& context);

class ColourTab {
public:
    void draw(const PanelContext& context);

private:
    void draw_palette_fold(const PanelContext& context);
    void draw_library(const PanelContext& context);

    GradientEditor gradient_;
    std::string palette_name_;
    bool palette_open_ = false;
};

}  // namespace juliascope
