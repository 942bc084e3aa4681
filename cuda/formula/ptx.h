// Writes a formula into the gaps that kernels.cu leaves for it. Only a Graph's operations and the
// bits of its constants reach the PTX, and never any text of the user's. None of this needs CUDA.
#pragma once

#include <string>
#include <string_view>

#include "render/compute/job.h"

namespace juliascope {

// The name of the function in kernels.cu, such as "refilled", that stands in for the built-in
// `kernel` when the job has a formula. Throws InputError if that kernel can draw only z² + c.
std::string formula_entry(const Job& job, std::string_view kernel);

// Whether formula_entry() accepts `kernel`.
bool takes_formulas(std::string_view kernel);

// Whether the job's step is compiled from its formula. Deep zⁿ + c has built-in kernels instead.
inline bool has_typed_step(const Job& job) {
    return job.program && job.method() != Method::perturbed;
}

// The function that traces.
constexpr std::string_view trace_entry = "trace";
// The one that reduces. It has more gaps, which shade_ptx.h fills.
constexpr std::string_view reduce_entry = "reduce";
// The one that counts in deep precision, whichever kernel was chosen.
constexpr std::string_view deep_count_entry = "count";

constexpr std::string_view entry_for(Observer observer) {
    return observer == Observer::tracer    ? trace_entry
           : observer == Observer::reducer ? reduce_entry
                                           : deep_count_entry;
}

// Jobs with the same key have the same PTX.
std::string formula_key(const Job& job, std::string_view entry);

// The PTX of `entry` in the job's precision, with the formula filled in. If `entry` counts and the
// job is not deep, `collect` and `resume` come with it. `kernels` is the PTX of
// kernels.cu.
std::string formula_ptx(std::string_view kernels, const Job& job, std::string_view entry);

}  // namespace juliascope
