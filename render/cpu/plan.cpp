#include "render/cpu/plan.h"

#include <fmt/core.h>

#include "render/core/text.h"
#include "render/cpu/precision.h"

namespace juliascope {
namespace {

Job job_in(Precision precision, Scene scene, Size image, bool shortcuts, double lead_in) {
    scene.max_iter = iteration_limit(scene, lead_in);
    Job job = make_job(scene, image, precision, shortcuts);
    job.lead_in = lead_in;
    return job;
}

std::string too_fine(Precision precision) {
    return fmt::format(
        "This view is too fine for {}, so expect blocks or noise. Choose auto, or zoom out.",
        name_of(precision));
}

}  // namespace

Plan Planner::plan(const Scene& scene, Size image, bool shortcuts,
                   const std::atomic<bool>* cancel) {
    const auto deep_job = [&] {
        const std::shared_ptr<const DeepPlan> deep = deep_.plan(scene, image, cancel);
        Job job = job_in(Precision::deep, scene, image, shortcuts, deep->center->lead_in);
        job.deep = deep;
        return job;
    };

    if (scene.precision != Precision::deep) {
        const Growth growth =
            growth_in_double(scene, make_job(scene, image, Precision::float64, false));
        const auto job = [&](Precision precision) {
            return job_in(precision, scene, image, shortcuts, growth.lead_in());
        };
        const Job in_double = job(Precision::float64);
        // With neighbours always this far apart, double is sure to do, and needs no comparison.
        const bool roomy = growth.least_log_radius() - std::log2(image.shorter()) >
                           -36 + std::log2(1 + norm(in_double.c)) / 2;

        if (scene.precision != Precision::float64) {
            const Job in_float = job(Precision::float32);
            if (roomy && pixels_are_distinct(in_float) &&
                looks_the_same(in_float, in_double, cancel))
                return {in_float, ""};
            if (scene.precision == Precision::float32)
                return {in_float, too_fine(Precision::float32)};
        }
        if (pixels_are_distinct(in_double) &&
            (roomy || looks_the_same(in_double, deep_job(), cancel)))
            return {in_double, ""};
        if (scene.precision == Precision::float64) return {in_double, too_fine(Precision::float64)};
    }

    Plan plan{deep_job(), ""};
    if (plan.job.deep->center->cut_short || plan.job.deep->zero->cut_short) {
        plan.warning = fmt::format(
            "This view needs a reference orbit of over {} steps, so higher counts are rough. Zoom "
            "out.",
            with_commas(max_orbit_steps));
    }
    return plan;
}

Job plan_job(Scene scene, Size image, Precision precision, bool shortcuts,
             const std::atomic<bool>* cancel) {
    scene.precision = precision;
    return Planner().plan(scene, image, shortcuts, cancel).job;
}

}  // namespace juliascope
