// The dialog of presets and bookmarks.
#pragma once

#include "app/gui/dialogs/thumbnails.h"
#include "app/gui/panels/panels.h"

namespace juliascope {

class Gallery {
public:
    void draw(const PanelContext& context);
    [[nodiscard]] bool busy() const { return thumbnails_.busy(); }

private:
    // The tile with that number in its group. Returns whether it was clicked.
    bool draw_tile(Widgets& ui, int number, const std::string& key, const Document& document);

    Thumbnails thumbnails_;
    int columns_ = 1;
    ImVec2 tile_;
};

}  // namespace juliascope
