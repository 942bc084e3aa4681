// Follows the orbit of a deep view's centre on the host, as a pixel would. It goes on where the
// reference orbit ends, and it serves a view that has borrowed its reference orbits too.
//
// Each function takes the plan's own scene, and throws Cancelled.
#pragma once

#include "render/deep/deep_plan.h"

namespace juliascope {

// Follows the view until it has grown, for its lead-in and its steady origin; see growth.h.
ViewGrowth growth_of(const DeepPlan& plan, const Scene& scene, const std::atomic<bool>* cancel);

// Whether the view stays tiny for `steps` steps or until it escapes, with all that rounding may add
// to it. Its pixels then share one fate, and digits that were lost on the way cannot show.
bool stays_tiny(const DeepPlan& plan, const Scene& scene, std::uint32_t steps,
                const std::atomic<bool>* cancel);

// The orbit's points with the counts from `first` to `last`. If it escapes before `first`, this is
// the one point at which it does.
std::vector<Complex<double>> center_points(const DeepPlan& plan, const Scene& scene,
                                           std::uint32_t first, std::uint32_t last,
                                           const std::atomic<bool>* cancel);

}  // namespace juliascope
