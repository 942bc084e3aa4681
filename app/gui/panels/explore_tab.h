// The tab that sets what the picture is. It opens simple, with the rest folded away.
#pragma once

#include "app/gui/panels/map_panel.h"

namespace juliascope {

class ExploreTab {
public:
    void draw(const PanelContext& context);
    [[nodiscard]] bool busy() const { return map_.busy(); }
    [[nodiscard]] MapPanel& map_panel() { return map_; }

private:
    void draw_bookmarks(const PanelContext& context);

    MapPanel map_;
    std::string bookmark_name_;
    bool bookmarks_open_ = false;
};

}  // namespace juliascope
