// The film's timeline, under the picture: a row of buttons, the tracks, and a row for the chosen
// key.
#pragma once

#include "app/gui/timeline/track_area.h"

namespace juliascope {

class Timeline {
public:
    // In pixels. It is 0 while the timeline is hidden.
    static int height(const Controls& controls, const Theme& theme, Size window);

    void draw(const PanelContext& context);
    [[nodiscard]] bool busy() const { return tracks_.busy(); }

private:
    TrackArea tracks_;
};

}  // namespace juliascope
