// Works out what tracing needs to know for a colouring.
#pragma once

#include "render/base/warnings.h"
#include "render/compute/job.h"
#include "render/dynamics/attraction.h"

namespace juliascope {

// Sets the job's rules for its texture and its inside. Its lead-in, limit and any reference orbits
// must be in place. Warns if the inside cannot be shown in full.
Warnings add_trace_rules(Job& job, const Scene& scene);

// What add_trace_rules() finds for the inside. Its `cycles` are empty for a deep job's tiny cycle.
Attraction inside_attraction(const Job& job, const Scene& scene);

}  // namespace juliascope
