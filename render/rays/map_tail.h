// The last part of a ray on the map. A ray nears a bulb's root so slowly that no walk gets there:
// after k laps it is still about 1/k away. But in the coordinate of Landing::order(), each lap is
// the one before, moved by a constant stride.
#pragma once

#include "render/rays/landing.h"
#include "render/rays/sight.h"

namespace juliascope {

// Draws from the end of that lap to the landing point, which must have the digits that the pen's
// sight needs. If the stride is not yet steady enough for that sight, it draws nothing and returns
// false. Throws Cancelled.
bool draw_map_tail(CurvePen& pen, const RayWalk& walk, const Landing& landing, std::size_t lap);

}  // namespace juliascope
