// The second pass over part of a picture, on one thread; see render/orbit/trace.h.
#pragma once

#include "render/compute/progress.h"

namespace juliascope {

// `out` is the memory for the whole job, and has the counts already. Both return false if they were
// cancelled.
bool trace_one_by_one(const Job& job, Rect area, Pixels out, const Progress& progress);
// For float or double.
bool trace_in_vectors(const Job& job, Rect area, Pixels out, const Progress& progress);

}  // namespace juliascope
