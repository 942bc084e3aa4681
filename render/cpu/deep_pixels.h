// Deep pixels in the plain loop, on the calling thread.
#pragma once

#include "render/cpu/each_orbit.h"

namespace juliascope {

// The places are within `area` of the job, and `out` is the memory for the whole job. The second
// needs their counts. Both return false if they were cancelled.
bool count_deep_pixels(const Job& job, Rect area, std::span<const PixelPlace> places, Pixels out,
                       const Progress& progress);
bool trace_deep_pixels(const Job& job, Rect area, std::span<const PixelPlace> places, Pixels out,
                       const Progress& progress);

}  // namespace juliascope
