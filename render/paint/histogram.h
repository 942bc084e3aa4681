// How often each count occurs in a picture, for the colouring that gives each colour an equal area.
#pragma once

#include "render/colour/count_bins.h"
#include "render/compute/job.h"
#include "render/compute/surface.h"

namespace juliascope {

HistogramGrid histogram_grid(const Job& job);
// A job of only the grid's pixels. It has the same histogram as `job`.
Job histogram_job(const Job& job);

// Reads only the grid's rows, wherever the surface lies.
Histogram histogram_of(const Job& job, const Surface& results);

}  // namespace juliascope
