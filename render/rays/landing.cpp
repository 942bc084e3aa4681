#include "render/rays/landing.h"

#include <fmt/format.h>

#include "render/base/text.h"
#include "render/find/critical_orbit.h"
#include "render/find/landmarks.h"
#include "render/find/verify.h"

namespace juliascope {
namespace {

// An answer of Newton's method counts only if the ray closes in on it as it must on its own landing
// point: in even strides, in the coordinate of Landing::order().
std::optional<Landing> parabolic_landing(const RayWalk& walk, std::size_t lap) {
    const RayPoint& end = walk.points()[walk.end_of_lap(lap)];
    const double log_detail = log2_size(end.tangent);
    const BigPoint c = end.z.with_bits(bits_to_resolve(2 * log_detail) + 64);
    for (const Parabolic& candidate :
         parabolics_near(walk.plane.power, c, walk.angle.period(), lap / 2, walk.plane.cancel)) {
        Landing landing{walk.plane.power, candidate.c,
                        16 + std::lround(log_detail / log2_of_place(1)), lap, candidate};
        const auto coordinate = [&](std::size_t at) {
            const Wide away = wide(walk.points()[walk.end_of_lap(at)].z - candidate.c);
            return std::pow(nearest_double(away / wide(c - candidate.c)), -1.0 / landing.order());
        };
        const Point first_stride = coordinate(lap * 3 / 4) - coordinate(lap / 2);
        const Point second_stride = 1.0 - coordinate(lap * 3 / 4);
        if (second_stride.real() > 0.15 && std::abs(first_stride / second_stride - 1.0) < 0.1)
            return landing;
    }
    return std::nullopt;
}

// The ray has arrived once the equation z(preperiod + period) = z(preperiod) is nearly linear over
// the rest of the way. The point's own period may be any divisor of the angle's.
std::optional<Landing> misiurewicz_landing(const RayWalk& walk, std::size_t lap) {
    const auto& [plane, angle] = std::tie(walk.plane, walk.angle);
    const BigPoint& c = walk.points()[walk.end_of_lap(lap)].z;
    const std::size_t last = angle.digits.size();
    const NearbyOrbits orbit(plane, c, last, angle.preperiod);
    if (orbit.last_step() < last) return std::nullopt;
    const Wide way = wide(orbit.kept - orbit.last) / (orbit.after(last, {}).derivative -
                                                      orbit.after(angle.preperiod, {}).derivative);
    const double log_way = log2_size(way);
    for (std::size_t step = 0; step <= last; ++step) {
        if (log_way + orbit.log_derivative(step) > log2_size(orbit.point(step)) - 5)
            return std::nullopt;
    }
    for (std::size_t period = 1; period <= angle.period(); ++period) {
        const std::size_t step = angle.preperiod + period;
        const double log_gap = log2_size(orbit.point(step) - orbit.point(angle.preperiod));
        const double log_drift =
            log_way + std::max(orbit.log_derivative(step), orbit.log_derivative(angle.preperiod));
        if (angle.period() % period != 0 || log_gap > std::max(log_drift + 5, -45.0)) continue;
        const Repetition repetition{static_cast<std::uint32_t>(angle.preperiod + 1),
                                    static_cast<std::uint32_t>(period)};
        const auto root = newton_root(plane.power, repetition, {c, log_way + 1}, plane.cancel);
        if (root && log2_size(wide(root->c - c) - way) < log_way - 4)
            return Landing{plane.power, root->c, root->places, lap, std::nullopt, repetition};
    }
    return std::nullopt;
}

}  // namespace

BigPoint Landing::to_places(long wanted, const std::atomic<bool>* cancel) const {
    if (parabolic) return refined(*parabolic, BigFloat::bits_for(wanted), cancel).c;
    // Inside a small copy of the set, a point needs up to twice the digits that its derivative
    // says.
    const long checked = std::max(wanted, 2 * places);
    const auto root = newton_root(power, repetition, {c, 0, checked}, cancel);
    if (!root || !repeats_as(power, root->c.to_places(checked), checked, repetition, cancel))
        throw NotFound("the ray ends at a point whose orbit does not repeat as its angle does.");
    return root->c;
}

std::string Landing::name() const {
    if (!parabolic) return Landmark{{}, repetition}.name();
    return fmt::format("{} of period {}",
                       parabolic->petals > 1 ? "the root of a bulb" : "a cusp of a component",
                       with_commas(parabolic->ray_period()));
}

std::optional<Landing> landing_of(RayWalk& walk) {
    const bool periodic = walk.angle.preperiod == 0;
    for (std::size_t lap = periodic ? 8 : 2; walk.reaches(walk.end_of_lap(lap)); lap *= 2) {
        auto landing = periodic ? parabolic_landing(walk, lap) : misiurewicz_landing(walk, lap);
        if (landing) return landing;
    }
    return std::nullopt;
}

Landing landing_of(int power, const ExternalAngle& angle, const std::atomic<bool>* cancel) {
    RayWalk walk({power, Plane::parameter, {}, cancel}, angle.in_base(power));
    if (const std::optional<Landing> landing = landing_of(walk)) return *landing;
    throw NotFound(fmt::format("the ray {} nears its landing point too slowly to follow it there.",
                               quote(angle.text())));
}

}  // namespace juliascope
