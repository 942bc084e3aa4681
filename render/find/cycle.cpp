#include "render/find/cycle.h"

#include <algorithm>

#include "render/base/error.h"

namespace juliascope {
namespace {

// Newton's method for a point near 0 that comes back after `steps` steps.
class CycleSolver {
public:
    // `shift` is added to the orbit's c.
    CycleSolver(const CriticalOrbit& orbit, std::uint32_t steps, long spare_bits,
                const BigPoint& shift = {})
        : orbit_(orbit),
          steps_(steps),
          spare_bits_(static_cast<double>(spare_bits)),
          log_zoom_(orbit.log_zoom(steps)),
          bits_(spare_bits + 64 + static_cast<long>(orbit.power * std::max(0.0, log_zoom_))),
          c_(BigPoint::of(orbit.c, bits_) + shift) {}

    // One trip round the cycle.
    struct Lap {
        std::uint32_t steps;
        BigPoint end;
        BigPoint multiplier;
    };

    // Adds the number of orbit steps taken to `work`. At a cusp two cycles merge into a double
    // root, and there each round only halves the error. So the rounds go on for as long as Newton's
    // steps shrink.
    std::optional<Lap> solve(double& work) const {
        constexpr int most_rounds = 1000;
        constexpr int most_idle_rounds = 56;
        BigPoint z = big_point(orbit_[steps_].z).with_bits(bits_);
        double log_least_step = HUGE_VAL;
        for (int round = 0, idle = 0;
             round < most_rounds && idle < most_idle_rounds && z.log2() + log_zoom_ < 3; ++round) {
            work += steps_;
            const Lap lap = lap_from(z, -HUGE_VAL);
            const BigPoint derivative = lap.multiplier - BigPoint{BigFloat(1.0)};
            if (lap.steps < steps_ || derivative.is_zero()) break;
            const BigPoint step = (lap.end - z) / derivative;
            z = z - step;
            if (step.log2() > log_least_step - 0.5) ++idle;
            log_least_step = std::min(log_least_step, step.log2());
            // The cycle may be shorter, and have been gone round several times.
            if (step.log2() + log_zoom_ < -spare_bits_ / 2)
                return lap_from(z, -log_zoom_ - spare_bits_ / 4);
        }
        return std::nullopt;
    }

private:
    // The lap ends early if the orbit escapes, or comes within 2^log_near of its start.
    [[nodiscard]] Lap lap_from(const BigPoint& start, double log_near) const {
        Lap lap{0, start, {BigFloat(1.0)}};
        const BigFloat power(orbit_.power);
        while (lap.steps < steps_ && lap.end.log2() < 8) {
            throw_if_cancelled(orbit_.cancel);
            const BigPoint lower = lap.end.raised(orbit_.power - 1);
            lap.multiplier = (lap.multiplier * lower).times(power);
            lap.end = lower * lap.end + c_;
            if (steps_ % ++lap.steps == 0 && (lap.end - start).log2() < log_near) break;
        }
        return lap;
    }

    const CriticalOrbit& orbit_;
    std::uint32_t steps_;
    double spare_bits_;
    double log_zoom_;
    long bits_;
    BigPoint c_;
};

// |m|² - 1, which is negative for a cycle that attracts.
BigFloat beyond_neutral(const BigPoint& multiplier) {
    return multiplier.norm() - BigFloat(1.0);
}

// Whether c is a rounded point of the component's edge. This moves c by a unit in its last place,
// to see how much of `beyond_neutral` that rounding can account for.
bool is_on_edge(const CriticalOrbit& orbit, const CycleSolver::Lap& lap, long place, double& work) {
    const BigPoint unit{BigFloat(0.0), BigFloat::exp2(log2_of_place(place))};
    const auto moved = CycleSolver(orbit, lap.steps, BigFloat::bits_for(place), unit).solve(work);
    if (!moved) return false;
    const BigPoint& m = lap.multiplier;
    // Up to sign, the parts of `change` are how far |m|² moves for a unit in each part of c.
    const BigPoint change =
        ((moved->multiplier - m) * BigPoint{m.re, BigFloat(0.0) - m.im}).times(BigFloat(2.0));
    const double log_reach =
        std::max((change.re + change.im).log2(), (change.re - change.im).log2());
    return beyond_neutral(m).log2() < log_reach + std::log2(rounding_reach);
}

std::optional<ExactCycle> cycle_within(const CriticalOrbit& orbit, std::uint32_t steps,
                                       double& work) {
    auto lap = CycleSolver(orbit, steps, BigFloat::default_bits).solve(work);
    const long place = rounded_place_of(orbit.c);
    const auto is_nearly_neutral = [&] {
        return lap && beyond_neutral(lap->multiplier).log2() < -20;
    };
    if (is_nearly_neutral())
        lap = CycleSolver(orbit, lap->steps, BigFloat::bits_for(place)).solve(work);
    if (!lap) return std::nullopt;

    const BigFloat beyond = beyond_neutral(lap->multiplier);
    const bool neutral = is_nearly_neutral() && is_on_edge(orbit, *lap, place, work);
    if (!neutral && !(beyond < BigFloat(0.0))) return std::nullopt;
    const Complex<double> multiplier{lap->multiplier.re.to_double(),
                                     lap->multiplier.im.to_double()};
    return ExactCycle{lap->steps, multiplier,
                      beyond.log2() - std::log2(1 + std::sqrt(norm(multiplier))), neutral};
}

}  // namespace

// At the period, the orbit is nearer to 0 than at any step before, so each such closest return is a
// candidate. Beside a neck or a cusp there are very many, and only some are tried. That is enough,
// since the later ones are all multiples of the period.
std::optional<ExactCycle> cycle_of(CriticalOrbit& orbit) {
    double work = 0;
    std::uint32_t nearest = 1;
    std::uint32_t untried = 0;
    for (std::uint32_t step = 1; orbit.reaches(step); ++step) {
        if (step > 1 && !smaller(orbit[step].z, orbit[nearest].z)) continue;
        nearest = step;
        if (orbit.log_renormalised_c(step) > 2) continue;
        untried = work > 20'000 + 32.0 * step ? step : 0;
        if (untried > 0) continue;
        if (const auto cycle = cycle_within(orbit, step, work)) return cycle;
    }
    return untried > 0 && !orbit.escape() ? cycle_within(orbit, untried, work) : std::nullopt;
}

}  // namespace juliascope
