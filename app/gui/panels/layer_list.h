// A colouring's layers, with the top one first, and the buttons that add, move and remove them.
#pragma once

#include "app/gui/panels/panels.h"

namespace juliascope {

class LayerList {
public:
    void draw(const PanelContext& context);

private:
    // Returns whether the mouse is dragging it.
    bool draw_row(const PanelContext& context, std::size_t number);
    void draw_name_box(const PanelContext& context);

    struct Naming {
        std::string text;
        bool has_focus = false;
    };

    std::optional<Naming> naming_;  // While the chosen layer's name is typed.
};

}  // namespace juliascope
