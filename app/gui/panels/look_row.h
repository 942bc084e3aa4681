// The looks, each as a thumbnail of the present view. A click applies one.
#pragma once

#include "app/gui/panels/library_controls.h"
#include "app/gui/panels/thumbnails.h"

namespace juliascope {

class LookRow {
public:
    void draw(const PanelContext& context);
    void hide() { thumbnails_.stop(); }
    [[nodiscard]] bool busy() const { return thumbnails_.busy(); }

private:
    struct Look {
        std::string key;
        const Document* document;
    };

    void draw_heading(const PanelContext& context, std::size_t count, std::size_t across);
    void draw_look(const PanelContext& context, const Look& look, float width);
    void draw_saving(const PanelContext& context, bool takes_focus);

    Thumbnails thumbnails_;
    std::optional<Scene> pictured_;  // The view of the thumbnails. It follows the picture at rest.
    std::size_t first_ = 0;          // The first look that the row shows.
    bool shows_all_ = false;
    bool saving_ = false;
    int last_frame_ = -2;
    LibraryControls library_{Library::looks};
};

}  // namespace juliascope
