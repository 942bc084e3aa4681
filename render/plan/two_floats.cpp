#include "render/plan/two_floats.h"

#include <algorithm>

#include "render/deep/deep_plan.h"
#include "render/plan/comparison.h"
#include "render/plan/precision.h"

namespace juliascope {
namespace {

// The CPU has no vectors of two floats, so the grid is small.
constexpr Size grid_points{12, 8};

// A count is firm if it stays the same when its pixel moves by this share of a pixel.
constexpr double nudge = 1e-3;

Job nudged(Job job) {
    const auto plan = std::make_shared<DeepPlan>(*job.deep);
    plan->middle = sum(plan->middle, times(plan->span, nudge / job.image.shorter()));
    job.deep = plan;
    return job;
}

}  // namespace

bool two_floats_are_exact(const Job& job, const Scene& scene, const std::atomic<bool>* cancel) {
    const Job all = job.every_sample(scene.view, scene.samples);
    Job grid = all.sampled({divide_up(all.size().width, grid_points.width),
                            divide_up(all.size().height, grid_points.height)});
    const Surface truth = compute_on_one_thread(grid, counts_only, cancel);
    // Points that never escape are followed for as long as the others, and for a while past the
    // lead-in.
    grid.budget =
        static_cast<std::uint32_t>(std::min<double>(grid.max_iter, 2 * grid.lead_in + 4096));
    for (const std::uint32_t count : truth.counts()) {
        if (count < grid.max_iter) grid.budget = std::max(grid.budget, count + 1);
    }
    const Surface moved = compute_on_one_thread(nudged(grid), counts_only, cancel);
    grid.precision = Precision::deep_2float;
    const Surface guess = compute_on_one_thread(grid, counts_only, cancel);
    for (std::size_t i = 0; i < grid.size().area(); ++i) {
        if (guess.counts()[i] != truth.counts()[i] && moved.counts()[i] == truth.counts()[i])
            return false;
    }
    return true;
}

Job in_two_floats_if_exact(const Job& job, const Scene& scene, const std::atomic<bool>* cancel) {
    if (scene.precision != Precision::automatic || job.precision != Precision::deep ||
        !job.is_power)
        return job;
    Job in_two_floats = job;
    in_two_floats.precision = Precision::deep_2float;
    // The way to a Julia set's attractor is measured in float, which a tiny disc may defeat.
    const bool has_discs = job.rules.inside.disc_count > 0 && !job.deep->c_varies;
    const bool holds = two_floats_are_exact(job, scene, cancel) &&
                       (!has_discs || patterns_agree(in_two_floats, job, cancel));
    return holds ? in_two_floats : job;
}

}  // namespace juliascope
