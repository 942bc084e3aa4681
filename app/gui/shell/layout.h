// Lays out the side panel, the timeline, and whatever lies over the picture.
#pragma once

#include "app/gui/dialogs/action_search.h"
#include "app/gui/dialogs/file_browser.h"
#include "app/gui/dialogs/gallery.h"
#include "app/gui/dialogs/marks_overlay.h"
#include "app/gui/dialogs/orbit_overlay.h"
#include "app/gui/shell/side_panel.h"
#include "app/gui/timeline/timeline.h"

namespace juliascope {

class ScreenLayout {
public:
    // `zoom_box` has two opposite corners of the box that the user is drawing.
    void draw(const PanelContext& context, const std::optional<std::array<Offset, 2>>& zoom_box);
    // Whether a part of it is being made in the background.
    [[nodiscard]] bool busy(const Controls& controls) const {
        return panel_.busy() || timeline_.busy() || orbit_.busy() || marks_.busy() ||
               other_marks_.busy() || (controls.dialog == Dialog::gallery && gallery_.busy());
    }
    [[nodiscard]] MapPanel& map_panel() { return panel_.map_panel(); }
    [[nodiscard]] ActionSearch& action_search() { return action_search_; }
    [[nodiscard]] Gallery& gallery() { return gallery_; }

private:
    void draw_dialog(const PanelContext& context);

    SidePanel panel_;
    Timeline timeline_;
    ActionSearch action_search_;
    Gallery gallery_;
    FileBrowser browser_;
    OrbitOverlay orbit_;
    MarksOverlay marks_{true};
    MarksOverlay other_marks_{false};
};

}  // namespace juliascope
