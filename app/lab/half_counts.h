// The right counts in half precision, which no device of the program has.
#pragma once

#include "app/lab/lab_types.h"
#include "render/compute/job.h"

namespace juliascope {

// Laid out as a JuliaView<__half>.
using HalfView = JuliaView<std::uint16_t>;

// The job's view in float, with each number rounded again.
HalfView half_view_of(const Job& job);

// What escape_count() of lab.cuh gives when every operation rounds to half.
std::vector<std::uint32_t> half_counts(const HalfView& view);

}  // namespace juliascope
