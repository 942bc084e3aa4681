// Checks a view's references by iterating a few of its pixels directly in big numbers.
#pragma once

#include <atomic>

#include "render/compute/job.h"
#include "render/offsets/offset_references.h"

namespace juliascope {

// `bits` are the digits that the references were made with. Throws Cancelled.
bool passes_spot_check(const OffsetReferences& references, const Scene& scene, const Job& job,
                       long bits, const std::atomic<bool>* cancel);

}  // namespace juliascope
