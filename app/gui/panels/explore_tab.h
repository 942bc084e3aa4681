// The tab that sets what the picture is. It opens on the map, the formula, c, the iteration limit,
// the precision and the launch shape, with the rest folded away.
#pragma once

#include "app/gui/panels/map_panel.h"

namespace juliascope {

class ExploreTab {
public:
    void draw(const PanelContext& context);
    [[nodiscard]] bool busy() const { return map_.busy(); }
    [[nodiscard]] MapPanel& map_panel() { return map_; }

private:
    MapPanel map_;
};

}  // namespace juliascope
