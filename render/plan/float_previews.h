// Deep-float in place of double or deep, for previews of a moving view.
#pragma once

#include "render/deep/deep_plan.h"

namespace juliascope {

class FloatPreviews {
public:
    // Reference orbits for the scene, whose planned job that is. Null if the scene names a
    // precision for its looks, has no use for deep-float, or would look different in it. Throws
    // Cancelled.
    std::shared_ptr<const DeepPlan> orbits_for(const Job& job, const Scene& scene,
                                               const std::atomic<bool>* cancel);

private:
    DeepPlanner deep_;
};

// The same pixels with the same limit and colours. can_borrow() must allow those orbits.
Job in_deep_float(Job job, const DeepPlan& orbits, const View& view);

}  // namespace juliascope
