#include "render/marks/orbit_points.h"

#include <deque>
#include <utility>

#include "render/cpu/followed_orbit.h"
#include "render/deep/center_orbit.h"
#include "render/deep/deep_planner.h"
#include "render/dynamics/exact_map.h"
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

// The same for any other formula. It ends as the orbit escapes, or its steps die away.
Points exact_typed_orbit(const Scene& scene, const std::atomic<bool>& cancel) {
    const Job job = make_job(scene, {1, 1}, Precision::float64, false);
    const double octaves = -log_shortest_span(scene.view);
    ExactMap map(scene, 128 + 2 * static_cast<long>(octaves));
    map.start(BigPoint::of(scene.view.center, 128 + 2 * static_cast<long>(octaves)));
    const double most_steps = std::min<double>(iteration_limit(scene), most_points + 80 * octaves);
    const double log_tolerance =
        job.program->settles ? std::log2(map.formula().parsed().tolerance) : -HUGE_VAL;
    std::deque<Complex<double>> points;
    double last_step = -HUGE_VAL;
    for (std::uint32_t count = 0;; ++count) {
        throw_if_cancelled(&cancel);
        const BigPoint z = map.z();
        points.push_back(job.program->coordinates.z_of(plain(nearest_double(z))));
        if (points.size() > most_points) points.pop_front();
        if (count >= most_steps || !(map.size() < job.radius_squared)) break;
        map.step();
        const double before = std::exchange(last_step, (map.z() - z).log2());
        if (last_step < before && before < log_tolerance) break;
    }
    return {points.begin(), points.end()};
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
