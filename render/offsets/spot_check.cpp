#include "render/offsets/spot_check.h"

#include <map>

#include "render/dynamics/exact_map.h"
#include "render/numbers/big_wide.h"
#include "render/offsets/row_gauge.h"
#include "render/orbit/offset_orbit.h"

namespace juliascope {
namespace {

// In spans. They lie near a picture's corners, so an edge that crosses it has some on each side.
constexpr std::array<Complex<double>, 4> spots{
    {{0.85, 0.47}, {-0.83, 0.49}, {-0.87, -0.46}, {0.81, -0.48}}};

// A thousandth of a large picture's pixel.
constexpr double nudge_spans = 0x1p-22;

// An orbit's points by their counts. Those that were skipped are left out, and one that has escaped
// or is beyond double's range is infinite.
using Points = std::map<std::uint32_t, std::complex<double>>;

// The first count at which the orbits are further apart than `share` of their size. `whole` has no
// gaps, and its last point also stands for all later ones.
std::uint32_t first_parting(const Points& orbit, const Points& whole, double share) {
    for (const auto& [count, z] : orbit) {
        const std::complex<double> other = std::prev(whole.upper_bound(count))->second;
        const double size = std::min(std::abs(z), std::abs(other));
        const bool are_both_far = !std::isfinite(std::abs(z)) && !std::isfinite(std::abs(other));
        if (!are_both_far && !(std::abs(z - other) < share * (1 + size))) return count;
    }
    return UINT32_MAX;
}

Wide point_at(const Job& job, Complex<double> spot) {
    const TraceRules& view = job.rules;
    return widened(sum(times(view.span, spot.re), times(view.span_up, spot.im)),
                   view.span_exponent);
}

Points perturbed_points(const OffsetReferences& references, const Job& job, Wide point,
                        std::uint32_t start) {
    const double most_steps = std::min<double>(job.max_iter, 4 * references.growth.lead_in + 1024);
    const OffsetTable table = references.table();
    InterpretedOffsets steps(*references.program, Observer::counter, table);
    OffsetOrbit<false> orbit{};
    orbit.offsets[0].z = point;
    orbit.row = start;
    orbit.start(steps);
    Points points;
    while (true) {
        const bool has_escaped = !(orbit.size < job.radius_squared);
        points[orbit.count] = has_escaped ? HUGE_VAL : std::complex(orbit.z.re, orbit.z.im);
        if (has_escaped || orbit.gap < settled_gap || orbit.count >= most_steps) return points;
        orbit.skip(
            table, steps.traits(), [](const OffsetSkip& /*skip*/) { return true; },
            [](const OffsetSkip& /*skip*/) {});
        orbit.run(steps, 1);
    }
}

Points true_points(ExactMap& map, const BigPoint& point, std::uint32_t start,
                   std::uint32_t most_steps, double radius_squared,
                   const std::atomic<bool>* cancel) {
    map.start(point, start);
    Points points;
    for (std::uint32_t count = 0;; ++count, map.step()) {
        throw_if_cancelled(cancel);
        const bool has_escaped = std::isfinite(radius_squared) && !(map.size() < radius_squared);
        points[count] = has_escaped ? HUGE_VAL : nearest_double(map.z());
        if (has_escaped || count == most_steps) return points;
    }
}

}  // namespace

// An orbit is wrong if it leaves the true one while nudged orbits are still close to that.
bool passes_spot_check(const OffsetReferences& references, const Scene& scene, const Job& job,
                       long bits, const std::atomic<bool>* cancel) {
    // A formula may cancel within a step, as (1 - cos z) / z does near 0.
    ExactMap quick(scene, 2 * bits);
    std::optional<ExactMap> sure;
    const BigPoint center = BigPoint::of(scene.view.center, 4 * bits);
    for (std::size_t i = 0; i < spots.size() * references.openings.size(); ++i) {
        const Complex<double> spot = spots.at(i % spots.size());
        const auto start = static_cast<std::uint32_t>(i / spots.size());
        const Points own = perturbed_points(references, job, point_at(job, spot), start);
        const auto truth = [&](ExactMap& map, Complex<double> nudge) {
            return true_points(map, center + big_point(point_at(job, sum(spot, nudge))), start,
                               own.rbegin()->first, job.radius_squared, cancel);
        };
        if (first_parting(own, truth(quick, {}), 1e-2) == UINT32_MAX) continue;
        if (!sure) sure.emplace(scene, 4 * bits);
        const Points right = truth(*sure, {});
        const std::uint32_t parting = first_parting(own, right, 1e-2);
        if (parting < first_parting(truth(*sure, {nudge_spans, 0}), right, 1e-3) &&
            parting < first_parting(truth(*sure, {0, nudge_spans}), right, 1e-3))
            return false;
    }
    return true;
}

}  // namespace juliascope
