#include "render/plan/float_previews.h"

#include "render/dynamics/traits.h"
#include "render/plan/precision.h"

namespace juliascope {
namespace {

// Keeps a reference orbit quick to make. Previews give up on a pixel long before this many steps.
constexpr std::uint32_t most_orbit_steps = 1 << 15;

}  // namespace

std::shared_ptr<const DeepPlan> FloatPreviews::orbits_for(const Job& job, const Scene& scene,
                                                          const std::atomic<bool>* cancel) {
    if ((scene.precision != Precision::automatic && scene.precision != Precision::deep) ||
        job.precision == Precision::float32 || perturbed_power(scene.formula) == 0)
        return nullptr;
    Scene limited = scene;
    limited.auto_iter = false;
    limited.max_iter =
        std::min(job.max_iter, static_cast<std::uint32_t>(job.lead_in) + most_orbit_steps);
    const std::shared_ptr<const DeepPlan> orbits =
        job.deep ? job.deep : deep_.plan(limited, job.image, cancel);
    Job fine = job;
    fine.budget = fine.max_iter = limited.max_iter;
    const Verdict verdict =
        compare_precisions(in_deep_float(fine, *orbits, scene.view), fine, cancel);
    return verdict == Verdict::fails ? nullptr : orbits;
}

Job in_deep_float(Job job, const DeepPlan& orbits, const View& view) {
    if (job.deep && (job.deep->center != orbits.center || job.deep->zero != orbits.zero))
        job.rules.center_nears_disc = job.rules.zero_nears_disc = 0;
    job.precision = Precision::deep_float;
    job.deep = borrow_plan(orbits, view, job.image);
    return job;
}

}  // namespace juliascope
