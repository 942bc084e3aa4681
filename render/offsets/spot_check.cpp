#include "render/offsets/spot_check.h"

#include "render/dynamics/exact_map.h"
#include "render/offsets/row_gauge.h"
#include "render/orbit/offset_orbit.h"

namespace juliascope {
namespace {

using Point = std::complex<double>;

// In spans. They lie near a picture's corners, so an edge that crosses it has some on each side.
constexpr std::array<Complex<double>, 4> spots{
    {{0.85, 0.47}, {-0.83, 0.49}, {-0.87, -0.46}, {0.81, -0.48}}};

// A thousandth of a large picture's pixel.
constexpr double nudge_spans = 0x1p-22;

Wide point_at(const Job& job, Complex<double> spot) {
    const TraceRules& view = job.rules;
    return widened(sum(times(view.span, spot.re), times(view.span_up, spot.im)),
                   view.span_exponent);
}

// The last point before the orbit ended or had `most_steps`, and its count.
std::pair<Point, std::uint32_t> last_point(const OffsetReferences& references, const Job& job,
                                           Wide point, std::uint32_t start,
                                           std::uint32_t most_steps) {
    const OffsetTable table = references.table();
    InterpretedOffsets steps(*references.program, Observer::counter, table);
    OffsetOrbit<false> orbit{};
    orbit.offsets[0].z = point;
    orbit.row = start;
    orbit.start(steps);
    std::pair<Point, std::uint32_t> last;
    while (orbit.size < job.radius_squared && !(orbit.gap < settled_gap) &&
           orbit.count <= most_steps) {
        last = {{orbit.z.re, orbit.z.im}, orbit.count};
        orbit.skip(
            table, steps.traits(), [](const OffsetSkip& /*skip*/) { return true; },
            [](const OffsetSkip& /*skip*/) {});
        orbit.run(steps, 1);
    }
    return last;
}

}  // namespace

// An orbit is wrong if it ends up far from the true one, and much further than a nudge takes that.
bool passes_spot_check(const OffsetReferences& references, const Scene& scene, const Job& job,
                       long bits, const std::atomic<bool>* cancel) {
    const auto most_steps = static_cast<std::uint32_t>(
        std::min<double>(job.max_iter, 4 * references.growth.lead_in + 1024));
    ExactMap quick(scene, bits + 64);
    std::optional<ExactMap> sure;
    for (std::size_t i = 0; i < spots.size() * references.openings.size(); ++i) {
        const Complex<double> spot = spots.at(i % spots.size());
        const auto start = static_cast<std::uint32_t>(i / spots.size());
        const auto [own, count] =
            last_point(references, job, point_at(job, spot), start, most_steps);
        const auto truth = [&, steps = count](ExactMap& map, Complex<double> moved) {
            map.start(
                BigPoint::of(scene.view.center, 4 * bits) + big_of(point_at(job, sum(spot, moved))),
                start);
            for (std::uint32_t step = 0; step < steps; ++step) {
                throw_if_cancelled(cancel);
                map.step();
            }
            return nearest_double(map.z());
        };
        const double shows = 1e-3 * (1 + std::abs(own));
        if (count == 0 || !(std::abs(own - truth(quick, {})) > shows)) continue;
        if (!sure) sure.emplace(scene, 4 * bits);
        const Point right = truth(*sure, {});
        const double noise = std::abs(right - truth(*sure, {nudge_spans, 0})) +
                             std::abs(right - truth(*sure, {0, nudge_spans}));
        if (std::abs(own - right) > shows + 64 * noise) return false;
    }
    return true;
}

}  // namespace juliascope
