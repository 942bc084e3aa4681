// Computes part of a deep picture on one thread.
#pragma once

#include "render/compute/progress.h"

namespace juliascope {

// `out` is the memory for the whole job. Returns false if it was cancelled.
bool compute_deep_chunk(const Job& job, Rect area, Pixels out, const Progress& progress);

}  // namespace juliascope
