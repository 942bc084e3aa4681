#include "render/find/guesses.h"

#include <algorithm>
#include <numbers>

#include "render/base/error.h"

namespace juliascope {
namespace {

// log₂ of how far c must move, to first order, for z to be the same at both steps.
double log_way_to_meet(const CriticalOrbit& orbit, std::uint32_t early, std::uint32_t late) {
    const Wide gap = difference(orbit[late].z, orbit[early].z);
    const Wide closing = difference(orbit[late].dz_dc, orbit[early].dz_dc);
    return norm(closing.digits) > 0 ? log2_size(gap) - log2_size(closing) : HUGE_VAL;
}

// The preperiod, from any step at which the orbit repeats. Two equal points come from two that are
// equal too, or else k/n of a turn apart. So this walks back for as long as the pair is equal. It
// gives 1 if the pair always is, as at a component's centre.
std::uint32_t first_meeting(const CriticalOrbit& orbit, std::uint32_t step, std::uint32_t period) {
    const Wide apart = widened({std::sin(std::numbers::pi / orbit.power), 0});
    while (step > 1 && smaller(difference(orbit[step - 1 + period].z, orbit[step - 1].z),
                               product(orbit[step - 1].z, apart)))
        --step;
    return step;
}

}  // namespace

std::vector<Repetition> guess_periods(CriticalOrbit& orbit, std::uint32_t preperiod,
                                      double log_radius) {
    std::vector<Repetition> guesses;
    for (std::uint32_t period = 1;
         guesses.size() < most_guesses && orbit.reaches(preperiod + period); ++period) {
        if (!guesses.empty() && period > 4 * guesses.front().period) break;
        if (log_way_to_meet(orbit, preperiod, preperiod + period) < log_radius)
            guesses.push_back({preperiod, period});
    }
    // Near a cusp the orbit creeps through a narrow gap, and the derivative misleads. So the escape
    // time is a guess too.
    if (const auto escape = orbit.escape(); !guesses.empty() && escape > preperiod + 1)
        guesses.push_back({preperiod, escape.value_or(0) - preperiod - 1});
    return guesses;
}

std::vector<Repetition> guess_misiurewicz_points(CriticalOrbit& orbit, double log_radius,
                                                 double& pairs_left) {
    std::vector<Repetition> guesses;
    std::vector<double> radii{0};  // Of the disc that holds the nearby orbits, at each step.
    for (std::uint32_t step = 1; pairs_left > 0 && orbit.reaches(step); ++step) {
        throw_if_cancelled(orbit.cancel);
        const double log_size = log2_size(orbit[step].dz_dc) + log_radius;
        if (log_size > 2) break;
        radii.push_back(std::exp2(log_size));
        // A disc this small is lost in the rounding of the orbit's points.
        if (log_size < log2_size(orbit[step].z) - 40) continue;

        pairs_left -= step;
        const Complex<double> z = narrowed(orbit[step].z);
        for (std::uint32_t early = step - 1; early >= 2; --early) {
            const Complex<double> other = narrowed(orbit[early].z);
            const double reach = radii[step] + radii[early];
            if (norm(Complex<double>{z.re - other.re, z.im - other.im}) > reach * reach ||
                log_way_to_meet(orbit, early, step) > log_radius)
                continue;
            const Repetition guess{first_meeting(orbit, early, step - early), step - early};
            pairs_left -= 8.0 * (early - guess.preperiod + 1);
            if (guess.preperiod > 1 && std::ranges::count(guesses, guess) == 0)
                guesses.push_back(guess);
            if (guesses.size() == most_guesses) return guesses;
        }
    }
    return guesses;
}

}  // namespace juliascope
