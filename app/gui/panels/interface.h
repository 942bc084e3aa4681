// Lays out the side panel, and whatever lies over the picture.
#pragma once

#include "app/gui/panels/export_tab.h"

namespace juliascope {

class Interface {
public:
    explicit Interface(ExportTask& exports) : export_tab_(exports) {}

    // In window coordinates; 0 if the panel is hidden. The picture gets the rest of the window.
    static int panel_width(const Controls& controls, const Theme& theme, Size window);

    void draw(const PanelContext& context);

private:
    void draw_panel(const PanelContext& context);
    void draw_tab(const PanelContext& context);

    ExportTab export_tab_;
    float timing_height_ = 0;  // As it came out in the last frame.
};

}  // namespace juliascope
