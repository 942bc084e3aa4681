// Deep-float in place of double or deep, for previews of a moving view.
#pragma once

#include "render/deep/deep_planner.h"

namespace juliascope {

class FloatPreviews {
public:
    // Reference orbits for `scene`, whose planned job is `job`. Null if the scene asks for a
    // precision other than auto or deep, has no use for deep-float, or would look different in it.
    // Throws Cancelled.
    std::shared_ptr<const DeepPlan> orbits_for(const Job& job, const Scene& scene,
                                               const std::atomic<bool>* cancel);

private:
    DeepPlanner deep_;
};

// The job in deep-float, with the same pixels, limit and colours. can_borrow() must allow `orbits`.
Job in_deep_float(Job job, const DeepPlan& orbits, const View& view);

}  // namespace juliascope
