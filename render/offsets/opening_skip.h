// Finds the steps that all pixels of a view can take as one skip, from their very start.
#pragma once

#include "render/offsets/offset_references.h"

namespace juliascope {

// For the start with that number, and pixels within 2^log_reach of the reference. The skip may be
// wrong by the share 2^log_error.
OpeningSkip opening_skip(const OffsetReferences& references, std::uint32_t start, int log_reach,
                         double log_error, double radius_squared);

}  // namespace juliascope
