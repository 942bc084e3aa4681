// Chooses where the skips of a reference orbit start and end, and works them out.
//
// An offset grows and shrinks by the same factors as any other, while it is small. So each point
// has a `room`: the largest first offset that is still small on reaching that point. An orbit can
// skip until it comes to a point with too little room, which has less room than all the points
// that it has passed. So the skips that follow a point end at each new low of the room, until that
// falls below the point's own. Lows lie where the orbit passes near 0. Beside a small copy of the
// Mandelbrot set a skip is therefore one whole period, and no period has to be found.
#pragma once

#include <atomic>

#include "render/deep/rounded_orbit.h"

namespace juliascope {

// See ReferenceView for the arrays. There is at most one skip for every few points.
struct SkipTable {
    // Throws Cancelled.
    SkipTable(const RoundedOrbit& orbit, bool c_varies, const std::atomic<bool>* cancel);

    std::vector<std::uint32_t> ends;
    std::vector<SkipLimits> limits;
    std::vector<Skip> skips;
};

}  // namespace juliascope
