#include "render/find/describe.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "render/base/text.h"
#include "render/camera/two_planes.h"
#include "render/cpu/followed_orbit.h"
#include "render/dynamics/analysis.h"
#include "render/find/cycle.h"
#include "render/find/guesses.h"
#include "render/formula/program.h"
#include "render/plan/planner.h"
#include "render/scene/named_formulas.h"

namespace juliascope {
namespace {

// Uses four decimals, or enough to show whether |multiplier| = 1 ± 2^log_margin is above 1.
std::string multiplier_text(Complex<double> multiplier, double log_margin, bool attracts) {
    const int decimals = std::max(4, static_cast<int>(std::ceil(log_margin / log2_of_place(1))));
    if (decimals > 12) {
        return fmt::format("multiplier of size 1 {} {}", attracts ? '-' : '+',
                           BigFloat::exp2(log_margin).to_decimal(2).text());
    }
    const double scale = std::pow(10, decimals);
    const auto part = [&](double x) { return std::round(x * scale) / scale + 0.0; };
    std::string text = fmt::format("multiplier {:.{}g}", part(multiplier.re), decimals + 1);
    if (part(multiplier.im) == 0) return text;
    return text + fmt::format("{:+.{}g}i", part(multiplier.im), decimals + 1);
}

bool is_rounded_root(const CriticalOrbit& orbit, Repetition repetition, long place) {
    const BigPoint c = BigPoint::of(orbit.c, BigFloat::bits_for(place + 8));
    const auto root = newton_root(orbit.power, repetition, {c, 0, place + 4}, orbit.cancel);
    if (!root) return false;
    const BigPoint error = root->c - c;
    return std::max(error.re.log2(), error.im.log2()) <
           log2_of_place(place) + std::log2(rounding_reach);
}

// Misiurewicz points are dense in the set's edge, so any c near the edge is within its last digit
// of one. c counts as one only if the orbit repeats long before that digit shows, and if that point
// has c's digits.
std::optional<Repetition> as_misiurewicz_point(CriticalOrbit& orbit) {
    const long place = rounded_place_of(orbit.c);
    const double log_radius = log2_of_place(place) + 1;
    double pairs = 5e7;
    const std::vector<Repetition> guesses = guess_misiurewicz_points(orbit, log_radius, pairs);
    if (guesses.empty()) return std::nullopt;
    const auto [preperiod, period] = guesses.front();
    if (log2_size(orbit[preperiod + period].dz_dc) + log_radius > -30) return std::nullopt;
    if (!is_rounded_root(orbit, guesses.front(), place)) return std::nullopt;
    return guesses.front();
}

std::string misiurewicz_text(const CriticalOrbit& orbit, Repetition repetition) {
    const auto [preperiod, period] = repetition;
    const Wide multiplier = quotient(orbit[preperiod + period].dz_dz1, orbit[preperiod].dz_dz1);
    const double log_margin =
        std::log2(std::max(std::exp2(std::min(log2_size(multiplier), 1.0)) - 1, 1e-15));
    return fmt::format("Misiurewicz point: preperiod {}, period {}, {}", with_commas(preperiod),
                       with_commas(period),
                       multiplier.exponent < 40
                           ? multiplier_text(narrowed(multiplier), log_margin, false)
                           : fmt::format("multiplier of size 2^{}", multiplier.exponent));
}

DescriptionOfC describe_cycle(const ExactCycle& cycle) {
    const std::string line =
        fmt::format("{} cycle of period {}, {}",
                    cycle.neutral ? "Neutral" : "Connected, attracting", with_commas(cycle.period),
                    multiplier_text(cycle.multiplier, cycle.neutral ? 0 : cycle.log_margin, true));
    const bool is_centre = multiplier_text(cycle.multiplier, 0, true) == "multiplier 0";
    return {line, is_centre ? std::optional(Repetition{0, cycle.period}) : std::nullopt};
}

DescriptionOfC describe_exactly(int power, const DecimalPoint& c, const std::atomic<bool>* cancel) {
    // The real points of the Mandelbrot set are just those from -2 to 1/4.
    const bool real = power == 2 && c.im.is_zero();
    const BigFloat x(c.re, BigFloat::bits_for(places_of(c)));
    if (real && x < BigFloat(-2.0)) return {"Not connected: c is real and below -2"};
    if (real && BigFloat(0.25) < x) return {"Not connected: c is real and above 1/4"};

    CriticalOrbit orbit(power, c, cancel);
    if (const std::optional<ExactCycle> cycle = cycle_of(orbit)) return describe_cycle(*cycle);
    if (const auto point = as_misiurewicz_point(orbit))
        return {misiurewicz_text(orbit, *point), point};
    if (real) return {"Connected: c is real, from -2 to 1/4"};
    if (const auto step = orbit.escape())
        return {"Not connected: z = 0 escapes at step " + with_commas(*step)};
    return {fmt::format("Undecided: z = 0 stays for {} steps", with_commas(orbit.last()))};
}

// Such as "escapes at step 5".
std::string fate_text(const FollowedOrbit& orbit) {
    const std::string steps = with_commas(orbit.points.size() - 1);
    if (orbit.fate == FollowedOrbit::Fate::lasts && std::isnan(norm(orbit.points.back())))
        return "is undefined at step " + steps;
    if (orbit.fate == FollowedOrbit::Fate::lasts) return fmt::format("lasts over {} steps", steps);
    return fmt::format("{} at step {}",
                       orbit.fate == FollowedOrbit::Fate::escapes ? "escapes" : "converges", steps);
}

std::string short_text(Complex<double> z) {
    const double size = std::sqrt(norm(z));
    if (!(std::abs(z.im) > 1e-4 * size)) return fmt::format("{:.4g}", z.re + 0.0);
    if (std::abs(z.re) < 1e-4 * size) return fmt::format("{:.4g}i", z.im);
    return fmt::format("{:.3g}{:+.3g}i", z.re, z.im);
}

using Follow = std::function<FollowedOrbit(std::uint32_t start)>;

std::string describe_several(const Job& job, const Follow& follow) {
    std::array<int, 3> orbits{};  // By their fate.
    const auto count = static_cast<std::uint32_t>(job.program->families.size());
    for (std::uint32_t start = 0; start < count; ++start)
        ++orbits.at(static_cast<std::size_t>(follow(start).fate));
    std::vector<std::string> parts;
    for (std::size_t fate = 0; const char* verb : {"stay", "escape", "converge"}) {
        if (const int n = orbits.at(fate++); n > 0)
            parts.push_back(fmt::format("{} {}{}", n, verb, n == 1 ? "s" : ""));
    }
    return fmt::format("Of {} critical orbits, {}", count, fmt::join(parts, " and "));
}

std::string describe_typed(const Scene& scene, const std::atomic<bool>* cancel) {
    Scene map;
    map.formula = map_formula(scene.formula);
    map.k = scene.k;
    map.escape_radius = scene.escape_radius;
    map.tolerance = scene.tolerance;
    map.view.center = scene.c;
    const Job job = make_job(map, {1, 1}, Precision::float64, false);
    const long places = places_of(scene.c);
    const Follow follow = [&](std::uint32_t start) {
        return places > std::numeric_limits<double>::digits10
                   ? follow_exactly(map, job, BigFloat::bits_for(places), start, cancel)
                   : follow_orbit(job, start);
    };
    if (job.program->has_several_starts()) return describe_several(job, follow);

    const FollowedOrbit orbit = follow(0);
    const StartKind kind = traits_of(map).analysis->start_kind;
    const std::string subject = fmt::format(
        "{} orbit of {}", kind == StartKind::arbitrary ? "No critical point. The" : "The",
        kind == StartKind::given ? plain_text(map.formula.start, 24) : short_text(orbit.points[0]));
    if (job.program->ignores_c) return subject + " is the same for every c. Set another Start.";
    return subject + " " + fate_text(orbit);
}

}  // namespace

DescriptionOfC describe_c(const Scene& scene, const std::atomic<bool>* cancel) {
    const int power = map_power(scene.formula);
    if (power > 0) return describe_exactly(power, scene.c, cancel);
    return {describe_typed(scene, cancel)};
}

}  // namespace juliascope
