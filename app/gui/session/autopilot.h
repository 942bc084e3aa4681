// Zooms along the edge of the set by itself, steering by the newest picture.
#pragma once

#include "app/gui/canvas/canvas.h"
#include "render/core/view.h"

namespace juliascope {

class Autopilot {
public:
    // Moves the view on by `seconds`. Gives the reason if it cannot go on.
    std::optional<std::string> advance(View& view, const Canvas& canvas, double seconds);

private:
    void look(const View& view, const CountLayer& layer);

    View seen_;  // The picture that the target was chosen in.
    std::optional<Offset> target_;
    Stopwatch since_look_;
    double flown_seconds_ = 0;
    int lost_ = 0;
};

}  // namespace juliascope
