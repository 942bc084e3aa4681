// Runs a job's loop for one pixel after another, on the calling thread; see render/orbit/loop.h.
#pragma once

#include <span>
#include <vector>

#include "render/compute/progress.h"

namespace juliascope {

struct PixelPlace {
    std::uint32_t column;
    std::uint32_t row;
};

std::vector<PixelPlace> every_place(Size size);

// The places are within `area` of the job, and `out` is the memory for the whole job. For tracing,
// `out` must already hold their counts. Returns false if the job was cancelled.
bool run_orbits(const Job& job, Observer observer, Rect area, std::span<const PixelPlace> places,
                Pixels out, const Progress& progress);

}  // namespace juliascope
