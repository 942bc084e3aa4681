#include "render/plan/trace_rules.h"

#include <algorithm>

#include "render/deep/deep_plan.h"
#include "render/dynamics/analysis.h"
#include "render/dynamics/attraction.h"
#include "render/dynamics/interior_rule.h"
#include "render/dynamics/traits.h"
#include "render/shade/reductions.h"

namespace juliascope {
namespace {

TextureRule texture_rule(const Texturing& texture, const Coordinates& coordinates) {
    // The coefficients of the Chebyshev polynomials T₁ to T₄, for which Tₙ(cos θ) = cos nθ.
    constexpr std::array<std::array<float, 5>, max_stripe_waves> waves{
        {{0, 1, 0, 0, 0}, {-1, 0, 2, 0, 0}, {0, -3, 0, 4, 0}, {1, 0, -8, 0, 8}}};
    TextureRule rule;
    rule.kind = texture.kind;
    if (texture.kind == TextureKind::none) return rule;
    rule.steps = static_cast<std::uint32_t>(texture.steps());
    rule.fade = 1 / static_cast<float>(rule.steps);
    std::ranges::copy(waves.at(static_cast<std::size_t>(texture.waves) - 1), rule.wave);
    rule.trap = rounded<float>(coordinates.w_of(plain(nearest_double(texture.orbit_trap))));
    rule.per_size = static_cast<float>(coordinates.scale / texture.orbit_trap_size);
    return rule;
}

// Beside a small copy of the Mandelbrot set, c has more digits than a double, and so has its cycle.
// But the reference orbit of 0 shows the cycle: it comes very close to 0 at steady intervals.
std::optional<InsideRule> tiny_cycle_of(const RoundedOrbit& zero) {
    const auto size = [&](std::size_t i) { return std::exp2(log2_size(zero[i])); };
    double log_stretch = 0;  // log₂ of the derivative over a lap, without its first step.
    for (std::size_t period = 1; 3 * period <= zero.last(); ++period) {
        const double radius = std::exp2(-log_stretch / (zero.power - 1));
        if (radius < 1e-6 && radius > 1e-290 && size(period) < 2 * radius) {
            const std::size_t last = zero.last() / period * period;
            // A cycle that has doubled comes back to the same point only every few periods.
            for (std::size_t lap = period; 2 * lap <= last && lap <= 64 * period; lap += period) {
                const Complex<double> end = narrowed(zero[last]);
                const Complex<double> before = narrowed(zero[last - lap]);
                const double share = static_cast<double>(period) / static_cast<double>(16 * lap);
                if (std::hypot(end.re - before.re, end.im - before.im) < 1e-3 * radius)
                    return cycle_rule(end, radius * share, static_cast<std::uint32_t>(lap), 0.4);
            }
        }
        log_stretch += std::log2(zero.power) + (zero.power - 1) * log2_size(zero[period]);
    }
    return std::nullopt;
}

Attraction attraction_of(const Job& job, const Traits& traits) {
    if (job.program && job.program->c_varies) return {parameter_rule()};
    if (const auto tiny = job.method() == Method::perturbed ? tiny_cycle_of(job.deep->zero->points)
                                                            : std::nullopt)
        return {*tiny};
    Attraction found =
        find_attraction(job.program.get(), job.c, job.k, job.radius_squared, traits.seeds());
    InsideRule& rule = found.rule;
    // An orbit never arrives on a ring. It only has to get there, and go around it often enough.
    if (rule.kind == InsideKind::rings)
        rule.steps = std::max({512 * rule.basins, job.max_iter / 8,
                               static_cast<std::uint32_t>(std::min<double>(
                                   512 + 2 * std::floor(job.lead_in), max_iteration_limit))});
    // An orbit takes up to a lap to come to a petal, and another to go through them all.
    if (rule.kind == InsideKind::petals) {
        const std::uint32_t steps = std::min(job.max_iter, rule.steps);
        rule.sector_from_count = steps - std::min(steps, 3 * rule.lap + 1);
    }
    return found;
}

bool is_near_a_disc(Complex<double> z, const InsideRule& rule) {
    for (std::uint32_t disc = 0; disc < rule.disc_count; ++disc) {
        if (norm(InsideRule::from_disc(rule.disc_at(disc), z)) < 1.01F) return true;
    }
    return false;
}

// The index of the first point near a disc. Point 0 is left out: no orbit is judged by it.
std::uint32_t first_near_a_disc(const RoundedOrbit& orbit, const InsideRule& rule) {
    std::uint32_t at = 1;
    while (at <= orbit.last() && !is_near_a_disc(narrowed(orbit[at]), rule)) ++at;
    return at;
}

}  // namespace

Warnings add_trace_rules(Job& job, const Scene& scene) {
    const OrbitNeeds needs = scene.colouring.orbit_needs();
    const Traits traits = traits_of(scene);
    const Coordinates coordinates = job.program ? job.program->coordinates : Coordinates();
    job.texture = needs.texture;
    job.rules.texture = texture_rule(needs.texture, coordinates);
    job.reductions = needs.reductions.empty()
                         ? nullptr
                         : std::make_shared<const ReductionProgram>(needs, job.k, coordinates);

    // Opposite orbits have the same count, but not the same points. Nor do they have the same
    // start.
    if (needs != OrbitNeeds() && !traits.even) job.symmetric = false;
    if (job.reductions && job.reductions->rules.uses_prev) job.symmetric = false;

    // A formula with no escape shows all its basins, and only the inside's search knows petals and
    // rings.
    const bool has_no_escape = traits.analysis && traits.analysis->has_unended_orbits;
    if (!needs.rings && !has_no_escape) return {};
    const Attraction attraction = attraction_of(job, traits);
    job.fills_inside = has_no_escape && !attraction.cycles.empty();
    if (!needs.rings && !job.fills_inside) return {};
    job.rules.inside = attraction.rule;
    job.inside_discs = attraction.discs;
    if (job.method() == Method::typed_perturbed) {
        const std::vector<Complex<double>>& points = job.deep->typed->points;
        const auto near = std::ranges::find_if(
            points, [&](Complex<double> z) { return is_near_a_disc(z, attraction.rule); });
        job.rules.center_nears_disc = static_cast<std::uint32_t>(near - points.begin());
    } else if (job.deep) {
        job.rules.center_nears_disc = first_near_a_disc(job.deep->center->points, attraction.rule);
        job.rules.zero_nears_disc = first_near_a_disc(job.deep->zero->points, attraction.rule);
    }
    return attraction.warnings;
}

Attraction inside_attraction(const Job& job, const Scene& scene) {
    return attraction_of(job, traits_of(scene));
}

}  // namespace juliascope
