// Steers an automatic zoom along the edge of the set.
#pragma once

#include <optional>
#include <span>

#include "render/compute/job.h"
#include "render/scene/view.h"

namespace juliascope {

// A place in the job's picture that the edge runs through, with much detail and not far from
// `heading`. There is none if the picture shows no edge.
std::optional<Offset> dive_target(const Job& job, std::span<const std::uint32_t> counts,
                                  Offset heading);

}  // namespace juliascope
