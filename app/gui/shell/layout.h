// Lays out the side panel, and whatever lies over the picture.
#pragma once

#include "app/gui/dialogs/file_browser.h"
#include "app/gui/dialogs/gallery.h"
#include "app/gui/dialogs/marks_overlay.h"
#include "app/gui/dialogs/orbit_overlay.h"
#include "app/gui/panels/colour_tab.h"
#include "app/gui/panels/explore_tab.h"
#include "app/gui/panels/export_tab.h"
#include "app/gui/panels/kernel_tab.h"

namespace juliascope {

class ScreenLayout {
public:
    // In window coordinates; 0 if the panel is hidden. The picture gets the rest of the window.
    static int panel_width(const Controls& controls, const Theme& theme, Size window);

    // `zoom_box` has two opposite corners of the box that the user is drawing.
    void draw(const PanelContext& context, const std::optional<std::array<Offset, 2>>& zoom_box);
    // Whether a part of it is being made in the background.
    [[nodiscard]] bool busy(const Controls& controls) const {
        return explore_tab_.busy() || orbit_.busy() || marks_.busy() ||
               (controls.dialog == Dialog::gallery && gallery_.busy());
    }
    [[nodiscard]] MapPanel& map_panel() { return explore_tab_.map_panel(); }

private:
    void draw_panel(const PanelContext& context);
    void draw_tab(const PanelContext& context);
    void draw_dialog(const PanelContext& context);

    ExploreTab explore_tab_;
    ColourTab colour_tab_;
    KernelTab kernel_tab_;
    ExportTab export_tab_;
    Gallery gallery_;
    FileBrowser browser_;
    OrbitOverlay orbit_;
    MarksOverlay marks_;
    float timing_height_ = 0;  // As it came out in the last frame.
};

}  // namespace juliascope
