#include "render/plan/float_previews.h"

#include "render/formula/traits.h"
#include "render/plan/comparison.h"
#include "render/plan/precision.h"

namespace juliascope {
namespace {

// Previews give up on a pixel long before this, and it keeps an orbit quick to make.
constexpr std::uint32_t most_orbit_steps = 1 << 15;

// Chaotic pixels are noise in any precision, so a few may be far off without showing.
bool looks_alike(const JobPair& pixels) {
    return Comparison(pixels.grid(), grid_steps, 0).share_far_off(0, 0.01) < 0.1;
}

}  // namespace

std::shared_ptr<const DeepPlan> FloatPreviews::orbits_for(const Job& job, const Scene& scene,
                                                          const std::atomic<bool>* cancel) {
    if ((scene.precision != Precision::automatic && scene.precision != Precision::deep) ||
        job.precision == Precision::float32 || traits_of(scene.formula).perturbed_power == 0)
        return nullptr;
    Scene limited = scene;
    limited.auto_iter = false;
    limited.max_iter =
        std::min(job.max_iter, static_cast<std::uint32_t>(job.lead_in) + most_orbit_steps);
    const std::shared_ptr<const DeepPlan> orbits =
        job.deep ? job.deep : deep_.plan(limited, job.image, Precision::deep_float, cancel);
    return looks_alike({in_deep_float(job, *orbits, scene.view), job, cancel}) ? orbits : nullptr;
}

Job in_deep_float(Job job, const DeepPlan& orbits, const View& view) {
    job.precision = Precision::deep_float;
    job.deep = borrow_plan(orbits, view, job.image, job.precision);
    return job;
}

}  // namespace juliascope
