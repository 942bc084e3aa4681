// The panel beside the picture. From the top: the toolbar, the tabs, the chosen tab, and the
// timings.
#pragma once

#include "app/gui/panels/colour_tab.h"
#include "app/gui/panels/explore_tab.h"
#include "app/gui/panels/export_tab.h"
#include "app/gui/panels/kernel_tab.h"

namespace juliascope {

class SidePanel {
public:
    // In window coordinates; 0 if the panel is hidden. The picture gets the rest of the window.
    static int width(const Controls& controls, const Theme& theme, Size window);

    // If it is hidden, this draws only the button that brings it back.
    void draw(const PanelContext& context);

    [[nodiscard]] bool busy() const {
        return explore_tab_.busy() || colour_tab_.busy() || export_tab_.busy();
    }
    [[nodiscard]] MapPanel& map_panel() { return explore_tab_.map_panel(); }
    Size size_to_export(const PanelContext& context) { return export_tab_.size_to_export(context); }

private:
    void draw_body(const PanelContext& context);
    void draw_tab(const PanelContext& context);
    void draw_edge(const PanelContext& context);

    ExploreTab explore_tab_;
    ColourTab colour_tab_;
    KernelTab kernel_tab_;
    ExportTab export_tab_;
    float timing_height_ = 0;  // As it came out in the last frame.
    float grip_ = 0;           // How far left of the panel's edge the mouse took hold of it.
};

}  // namespace juliascope
