// Writes a formula into the gaps that kernels.cu leaves for it. Only a Graph's operations and the
// bits of its constants reach the PTX, and never any text of the user's. None of this needs CUDA.
#pragma once

#include <string>
#include <string_view>

#include "render/compute/job.h"

namespace juliascope {

// The function of kernels.cu, such as "refilled", that does a job in the manner of the table's
// kernel with that name. Throws InputError if that kernel has z² + c built in.
std::string formula_entry(const Job& job, std::string_view kernel);

// Whether that kernel has such a function.
bool takes_formulas(std::string_view kernel);

// The function that traces.
constexpr std::string_view trace_entry = "trace";

// A module with that function in the job's precision, and with collect and resume if it counts.
// `kernels` is the PTX of kernels.cu.
std::string formula_ptx(std::string_view kernels, const Job& job, std::string_view entry);

}  // namespace juliascope
