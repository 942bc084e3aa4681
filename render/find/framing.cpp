#include "render/find/framing.h"

#include <algorithm>
#include <numbers>

#include "render/dynamics/growth.h"
#include "render/find/cycle.h"
#include "render/find/newton.h"
#include "render/scene/view.h"

namespace juliascope {
namespace {

// The steps at which the orbit is nearer to 0 than at any before.
std::vector<std::uint32_t> closest_returns(const CriticalOrbit& orbit, std::uint32_t last) {
    std::vector<std::uint32_t> returns{1};
    for (std::uint32_t step = 2; step <= last; ++step) {
        if (smaller(orbit[step].z, orbit[returns.back()].z)) returns.push_back(step);
    }
    return returns;
}

// Whether c lies on a small copy of the Mandelbrot set. A bulb has a period and a renormalised C
// too, but only in a copy does the small Julia set keep well clear of 0 for the rest of the period.
bool has_copy(const CriticalOrbit& orbit, std::uint32_t period) {
    const double log_radius = 1.0 / (orbit.power - 1);  // Bounds any connected Julia set.
    if (period == 1 || orbit.log_renormalised_c(period) > log_radius + 1) return false;
    const double log_first = orbit.power * (log_radius - orbit.log_zoom(period));
    for (std::uint32_t step = 1; step < period; ++step) {
        if (log_first + log2_size(orbit[step].dz_dz1) > log2_size(orbit[step].z) - 1.3)
            return false;
    }
    return true;
}

double degrees_of(Wide z) {
    return std::atan2(z.digits.im, z.digits.re) * 180 / std::numbers::pi;
}

// log₂ of the span of a view that holds the small Julia set.
double log_julia_span(const CriticalOrbit& orbit, std::uint32_t period) {
    const double log_c = std::max(orbit.log_renormalised_c(period), 1.0);
    return std::log2(2.7) + log_c / orbit.power - orbit.log_zoom(period);
}

std::uint32_t limit_for(const CriticalOrbit& orbit, double laps, std::uint32_t period) {
    return limit_for_laps(laps, period, orbit.escape().value_or(0));
}

// Both views are turned so that the copy stands as the whole set does.
std::optional<Framing> views_of_copy(const CriticalOrbit& orbit, std::uint32_t period,
                                     const View& whole_map) {
    const BigPoint c = BigPoint::of(orbit.c, BigFloat::bits_for(places_of(orbit.c)));
    const std::optional<Root> root = newton_root(orbit.power, {0, period}, {c}, orbit.cancel);
    if (!root) return std::nullopt;
    CriticalOrbit centre(orbit.power, root->c.to_places(root->places), orbit.cancel);
    if (!centre.reaches(period)) return std::nullopt;

    const double zoom_deg = degrees_of(centre[period].dz_dz1) / (orbit.power - 1);
    const double log_size = -centre.log_zoom(period) - log2_size(centre[period].dz_dc);
    const double span = 1.25 * whole_map.span.to_double();
    const View around_centre = rotated({centre.c, span_of(log_size + std::log2(span))},
                                       -zoom_deg - degrees_of(centre[period].dz_dc));
    return Framing{rotated({{}, span_of(log_julia_span(orbit, period))}, -zoom_deg),
                   panned(around_centre, {whole_map.center.re.to_double() / span, 0}), period,
                   limit_for(orbit, laps_for_a_copy, period)};
}

}  // namespace

std::uint32_t limit_for_laps(double laps, std::uint32_t period, std::uint32_t escape) {
    return round_limit(std::max(1000.0, laps * period + 4.0 * escape));
}

Decimal span_of(double log_span) {
    return clamped_span(BigFloat::exp2(log_span).to_decimal(3));
}

Framing views_of_place(int power, const DecimalPoint& c, const View& map, const View& whole_map,
                       const std::atomic<bool>* cancel) {
    CriticalOrbit orbit(power, c, cancel);
    const std::optional<ExactCycle> cycle = cycle_of(orbit);
    const std::vector<std::uint32_t> returns =
        closest_returns(orbit, cycle ? cycle->period : orbit.last());
    const double log_map = BigFloat(map.span).log2();

    for (std::size_t i = returns.size(); i-- > 0;) {
        const std::uint32_t period = returns[i];
        if (!has_copy(orbit, period)) continue;
        if (-orbit.log_zoom(period) - log2_size(orbit[period].dz_dc) > log_map + 4) break;
        if (const auto framing = views_of_copy(orbit, period, whole_map)) return *framing;
    }

    // Around c, the Julia set is much like the map. Around 0 it has n copies of that pattern.
    const std::uint32_t period = returns.back();
    double log_span = log_julia_span(orbit, period);
    if (map.span.magnitude() < -1) {
        const double log_likeness =
            log2_size(orbit[period].dz_dc) - log2_size(orbit[period].dz_dz1);
        log_span = std::max(log_span, 1 + (log_map - 1 + log_likeness) / power);
    }
    return {{{}, span_of(std::min(log_span, std::log2(View().span.to_double())))},
            std::nullopt,
            period,
            limit_for(orbit, cycle ? laps_for_a_copy : 20, period)};
}

}  // namespace juliascope
