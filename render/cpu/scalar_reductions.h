// Runs a job's reducer (see render/orbit/reduce.h) for one pixel after another.
#pragma once

#include "render/compute/progress.h"

namespace juliascope {

// `out` is the memory for the whole job, and has the counts. Returns false if it was cancelled.
bool reduce_orbits(const Job& job, Rect area, Pixels out, const Progress& progress);

}  // namespace juliascope
