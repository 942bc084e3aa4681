#include "render/marks/orbit_points.h"

#include "render/cpu/followed_orbit.h"
#include "render/dynamics/growth.h"
#include "render/dynamics/traits.h"
#include "render/numbers/big_float.h"
#include "render/plan/planner.h"

namespace juliascope {
namespace {

using Points = std::vector<Complex<double>>;

constexpr std::size_t most_points = 500;

// The orbit from MPFR while its digits matter, then in double. Only a long lead-in's end is kept.
Points exact_orbit(const Scene& scene, int power, const std::atomic<bool>& cancel) {
    const ReferenceOrbit orbit(scene, scene.view.center, BigFloat(scene.view.span).log2(), &cancel);
    const Job job = plain_job(scene, {1, 1}, Precision::float64);
    const Complex<double> c = scene.formula.plane == Plane::parameter ? job.center : job.c;
    const auto skipped = static_cast<std::size_t>(std::max(0.0, orbit.lead_in - most_points / 2.0));
    const std::size_t end =
        std::min<std::size_t>(skipped + most_points, iteration_limit(scene, orbit.lead_in) + 1);
    Points points(orbit.points.begin() + (starts_at_c(scene.formula) ? 1 : 0), orbit.points.end());
    while (points.size() < end && norm(points.back()) < job.radius_squared)
        points.push_back(power_step(points.back(), c, power));
    points.resize(std::min(points.size(), end));
    points.erase(points.begin(), points.begin() + static_cast<std::ptrdiff_t>(
                                                      std::min(skipped, points.size() - 1)));
    return points;
}

}  // namespace

Points orbit_of(Scene scene, const std::atomic<bool>& cancel) {
    if (const int power = perturbed_power(scene.formula); power > 0)
        return exact_orbit(scene, power, cancel);
    scene.fix_limit(std::min<std::uint32_t>(scene.max_iter, most_points - 1));
    Points points = follow_orbit(make_job(scene, {1, 1}, Precision::float64, false)).points;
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
