// How often each count occurs in a picture, for the colouring that gives each colour an equal area.
#pragma once

#include <array>

#include "render/colour/count_bins.h"
#include "render/compute/job.h"

namespace juliascope {

using Histogram = std::array<std::uint32_t, bin_count>;

HistogramGrid histogram_grid(const Job& job);
// Only the grid's pixels. It has the same histogram as `job`.
Job histogram_job(const Job& job);

Histogram histogram_of(const Job& job, const std::uint32_t* counts);

}  // namespace juliascope
