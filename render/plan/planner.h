// From a scene to a job: chooses the precision, and prepares what that precision needs.
#pragma once

#include "render/base/warnings.h"
#include "render/deep/deep_plan.h"
#include "render/formula/traits.h"
#include "render/plan/precision.h"

namespace juliascope {

struct Plan {
    Job job;                           // For the whole image, with one sample a pixel.
    Warnings warnings;                 // Each says how the picture may be wrong.
    Verdict verdict = Verdict::holds;  // On the precision.
};

// A plan depends only on the scene and the size, never on the machine or on earlier plans.
class Planner {
public:
    // This can take seconds at great depth. Throws Cancelled.
    Plan plan(const Scene& scene, Size image, bool shortcuts,
              const std::atomic<bool>* cancel = nullptr);

private:
    DeepPlanner deep_;
};

// For float or double, with the scene's own iteration limit and no lead-in. This is the one place
// where a formula's traits become shortcuts.
Job make_job(const Scene& scene, Size image, Precision precision, bool shortcuts);

// For a precision that is already chosen. It is not judged, and throws InputError if it is deep
// and the formula has no such precision.
Job plan_job(const Scene& scene, Size image, Precision precision, bool shortcuts,
             const std::atomic<bool>* cancel = nullptr);

}  // namespace juliascope
