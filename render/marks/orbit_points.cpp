#include "render/marks/orbit_points.h"

#include "render/cpu/followed_orbit.h"
#include "render/deep/center_orbit.h"
#include "render/deep/deep_planner.h"
#include "render/dynamics/growth.h"
#include "render/dynamics/traits.h"
#include "render/plan/planner.h"
#include "render/scene/view.h"

namespace juliascope {
namespace {

using Points = std::vector<Complex<double>>;

constexpr std::uint32_t most_points = 500;
constexpr long least_magnitude_for_double = -9;  // Of the span.

// The orbit with all the digits that matter. Only a long lead-in's end is kept.
Points exact_orbit(const Scene& scene, const std::atomic<bool>& cancel) {
    const std::shared_ptr<const DeepPlan> plan = DeepPlanner().plan(scene, {1, 1}, &cancel);
    const double lead_in = plan->growth.lead_in;
    const auto first = static_cast<std::uint32_t>(std::max(0.0, lead_in - most_points / 2.0));
    const std::uint32_t last = std::min(first + most_points - 1, iteration_limit(scene, lead_in));
    return center_points(*plan, scene, first, last, &cancel);
}

// The same for any other formula.
Points exact_typed_orbit(Scene scene, const std::atomic<bool>& cancel) {
    const double octaves = -log_shortest_span(scene.view);
    scene.fix_limit(static_cast<std::uint32_t>(
        std::min<double>(iteration_limit(scene), most_points + 80 * octaves)));
    const Job job = make_job(scene, {1, 1}, Precision::float64, false);
    const Points all =
        follow_exactly(scene, job, 128 + 2 * static_cast<long>(octaves), 0, &cancel).points;
    return {all.end() - std::min<std::ptrdiff_t>(std::ssize(all), most_points), all.end()};
}

}  // namespace

Points orbit_of(Scene scene, const std::atomic<bool>& cancel) {
    if (perturbed_power(scene.formula) > 0) return exact_orbit(scene, cancel);
    Points points;
    if (scene.view.span.magnitude() < least_magnitude_for_double) {
        points = exact_typed_orbit(scene, cancel);
    } else {
        scene.fix_limit(std::min<std::uint32_t>(scene.max_iter, most_points - 1));
        points = follow_orbit(make_job(scene, {1, 1}, Precision::float64, false)).points;
    }
    std::erase_if(points, [](Complex<double> z) { return !std::isfinite(norm(z)); });
    return points;
}

std::optional<Dynamics::Cycle> cycle_after(const Points& points, const Scene& scene) {
    const Job job = make_job(scene, {1, 1}, Precision::float64, false);
    const bool c_varies = scene.formula.plane == Plane::parameter;
    if (points.size() < 2 || (c_varies && job.program->projects)) return std::nullopt;
    Dynamics dynamics(job.program.get(), c_varies ? job.center : job.c, job.k);
    const Coordinates coordinates = job.program ? job.program->coordinates : Coordinates();
    const Complex<double> last = coordinates.w_of(points.back());
    const Complex<double> before = coordinates.w_of(points[points.size() - 2]);
    dynamics.put({last.re, last.im}, {before.re, before.im});
    return dynamics.settle(1 << 17, job.radius_squared);
}

}  // namespace juliascope
