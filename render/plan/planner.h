// From a scene to a job: chooses the iteration limit and the precision, and prepares what they
// need.
#pragma once

#include "render/base/warnings.h"
#include "render/deep/deep_planner.h"
#include "render/dynamics/traits.h"
#include "render/plan/precision.h"

namespace juliascope {

struct Plan {
    Job job;                           // For the whole image, with one sample a pixel.
    Warnings warnings;                 // Each says how the picture may be wrong.
    Verdict verdict = Verdict::holds;  // On the precision.
    bool raised_limit = false;         // The planner chose a limit above the scene's own.

    // `scene`, which must be the planned one, with the plan's limit fixed in place of a choice.
    [[nodiscard]] Scene with_its_limit(Scene scene) const;
};

// A plan depends only on the scene and the size, never on the machine. Nor does it depend on
// earlier plans, unless the Planner was made with Reuse::nearby.
class Planner {
public:
    explicit Planner(Reuse reuse = Reuse::same) : deep_(reuse) {}

    // This can take seconds at great depth. Throws Cancelled.
    Plan plan(const Scene& scene, Size image, bool shortcuts,
              const std::atomic<bool>* cancel = nullptr);

    // What plan() is busy with, in words for the user, if that may take long. Any thread may ask.
    [[nodiscard]] std::string activity() const;

private:
    Plan plan_with_given_limit(const Scene& scene, Size image, const std::atomic<bool>* cancel);
    Plan plan_with_chosen_limit(const Scene& scene, Size image, const std::atomic<bool>* cancel);

    DeepPlanner deep_;
    std::atomic<std::uint32_t> limit_on_trial_{0};
};

// For float or double, with the scene's own iteration limit and no lead-in. This is the one place
// where a formula's traits become shortcuts. Throws InputError if the traits have a refusal.
Job make_job(const Scene& scene, Size image, Precision precision, bool shortcuts);

// The job for a given precision and the scene's own limit, with no test of the precision. Throws
// InputError if the precision is one that only zⁿ + c has, and the formula is another.
Job plan_job(const Scene& scene, Size image, Precision precision, bool shortcuts,
             const std::atomic<bool>* cancel = nullptr);

}  // namespace juliascope
