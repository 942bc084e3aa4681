// Zooms along the edge of the set by itself, steering by the newest picture.
#pragma once

#include <optional>
#include <vector>

#include "render/base/stopwatch.h"
#include "render/compute/layer.h"
#include "render/scene/view.h"

namespace juliascope {

// The newest picture on screen, which may be a preview of an earlier view.
struct ShownPicture {
    const Layer& picture;  // Empty if there is none yet.
    bool exact = false;
    bool beyond_precision = false;
    double grain = 1;  // The width of one of the picture's pixels, in screen pixels.
};

class Autopilot {
public:
    // Moves the view on by `seconds`. Gives the reason if it cannot go on.
    std::optional<std::string> advance(View& view, const ShownPicture& sight, double seconds);

private:
    void look(const View& view, const Layer& picture);

    View seen_;                          // The picture that the target was chosen in.
    std::vector<std::uint32_t> counts_;  // Kept, since fresh memory at each look would be slow.
    std::optional<Offset> target_;
    Stopwatch since_look_;
    double flown_seconds_ = 0;
    double pace_ = 1;  // A share of its full speed.
    int lost_ = 0;
};

}  // namespace juliascope
