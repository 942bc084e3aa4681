// The tab that sets how the picture is coloured: a look, its layers, and the chosen layer. c stays
// at its top while the rest scrolls.
#pragma once

#include "app/gui/panels/layer_form.h"
#include "app/gui/panels/layer_list.h"
#include "app/gui/panels/look_row.h"
#include "app/gui/panels/palette_form.h"

namespace juliascope {

class ColourTab {
public:
    void draw(const PanelContext& context);
    // For each frame in which it is not drawn.
    void hide() { looks_.hide(); }
    [[nodiscard]] bool busy() const { return looks_.busy(); }

private:
    LookRow looks_;
    LayerList layers_;
    LayerForm form_;
    PaletteForm palette_;
};

}  // namespace juliascope
