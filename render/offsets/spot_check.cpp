#include "render/offsets/spot_check.h"

#include "render/dynamics/exact_map.h"
#include "render/offsets/row_gauge.h"
#include "render/orbit/offset_orbit.h"

namespace juliascope {
namespace {

// In spans. They lie near a picture's corners, so an edge that crosses it has some on each side.
constexpr std::array<Complex<double>, 4> spots{
    {{0.85, 0.47}, {-0.83, 0.49}, {-0.87, -0.46}, {0.81, -0.48}}};

// A thousandth of a large picture's pixel.
constexpr double nudge_spans = 0x1p-22;

struct OrbitEnd {
    std::uint32_t count = 0;
    bool has_escaped = false;  // Or has become undefined.
    std::complex<double> z;

    // Points count as equal within `share` of their size.
    [[nodiscard]] bool is_like(const OrbitEnd& other, double share) const {
        return count == other.count && has_escaped == other.has_escaped &&
               (has_escaped || z == other.z || std::abs(z - other.z) < share * (1 + std::abs(z)));
    }
};

Wide point_at(const Job& job, Complex<double> spot) {
    const TraceRules& view = job.rules;
    return widened(sum(times(view.span, spot.re), times(view.span_up, spot.im)),
                   view.span_exponent);
}

OrbitEnd perturbed_end(const OffsetReferences& references, const Job& job, Wide point,
                       std::uint32_t start) {
    const double most_steps = std::min<double>(job.max_iter, 4 * references.growth.lead_in + 1024);
    const OffsetTable table = references.table();
    InterpretedOffsets steps(*references.program, Observer::counter, table);
    OffsetOrbit<false> orbit{};
    orbit.offsets[0].z = point;
    orbit.row = start;
    orbit.start(steps);
    // Two points that are both beyond double's range could not be compared.
    const auto is_far = [&] { return !std::isfinite(norm(orbit.z)) && orbit.count < job.max_iter; };
    while (orbit.size < job.radius_squared && !(orbit.gap < settled_gap) &&
           (orbit.count < most_steps || is_far())) {
        orbit.skip(
            table, steps.traits(), [](const OffsetSkip& /*skip*/) { return true; },
            [](const OffsetSkip& /*skip*/) {});
        orbit.run(steps, 1);
    }
    const bool has_escaped = !(orbit.size < job.radius_squared);
    return {orbit.count, has_escaped, {orbit.z.re, orbit.z.im}};
}

OrbitEnd true_end(ExactMap& map, const BigPoint& point, std::uint32_t start,
                  std::uint32_t most_steps, double radius_squared,
                  const std::atomic<bool>* cancel) {
    map.start(point, start);
    const auto has_escaped = [&] {
        return std::isfinite(radius_squared) ? !(map.size() < radius_squared)
                                             : !(map.z().log2() < HUGE_VAL);
    };
    std::uint32_t count = 0;
    for (; count < most_steps && !has_escaped(); ++count) {
        throw_if_cancelled(cancel);
        map.step();
    }
    return {count, has_escaped(), nearest_double(map.z())};
}

}  // namespace

// An orbit is wrong if it ends unlike the true one, and a nudge hardly changes that.
bool passes_spot_check(const OffsetReferences& references, const Scene& scene, const Job& job,
                       long bits, const std::atomic<bool>* cancel) {
    // A formula may cancel within a step, as (1 - cos z) / z does near 0.
    ExactMap quick(scene, 2 * bits);
    std::optional<ExactMap> sure;
    const BigPoint center = BigPoint::of(scene.view.center, 4 * bits);
    for (std::size_t i = 0; i < spots.size() * references.openings.size(); ++i) {
        const Complex<double> spot = spots.at(i % spots.size());
        const auto start = static_cast<std::uint32_t>(i / spots.size());
        const OrbitEnd own = perturbed_end(references, job, point_at(job, spot), start);
        const auto truth = [&](ExactMap& map, Complex<double> nudge) {
            return true_end(map, center + big_of(point_at(job, sum(spot, nudge))), start, own.count,
                            job.radius_squared, cancel);
        };
        if (own.is_like(truth(quick, {}), 1e-2)) continue;
        if (!sure) sure.emplace(scene, 4 * bits);
        const OrbitEnd right = truth(*sure, {});
        if (!own.is_like(right, 1e-2) && right.is_like(truth(*sure, {nudge_spans, 0}), 1e-3) &&
            right.is_like(truth(*sure, {0, nudge_spans}), 1e-3))
            return false;
    }
    return true;
}

}  // namespace juliascope
