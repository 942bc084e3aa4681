#include "render/find/formula_newton.h"

#include "render/find/critical_orbit.h"

namespace juliascope {
namespace {

using Tracks = FreeOrbit::Tracks;

// The function of c whose root is the landmark. None if the orbit ends too soon.
std::optional<MovingPoint> residual(FreeOrbit& orbit, Repetition repetition) {
    if (repetition.preperiod > 0 && !orbit.advance_to(repetition.preperiod)) return std::nullopt;
    const MovingPoint early = orbit.z();
    if (!orbit.advance_to(repetition.preperiod + repetition.period)) return std::nullopt;
    return repetition.preperiod > 0 ? orbit.z() - early : orbit.miss(orbit.nearest_twin());
}

// A step that does not lessen the residual has crossed a fold or left the set, and is halved.
std::optional<FormulaLandmark> solved(const FormulaMap& map, FormulaLandmark now, double log_reach,
                                      long places) {
    constexpr int most_rounds = 48;
    constexpr int most_halvings = 8;
    const BigPoint origin = now.c;
    BigPoint step;
    double log_residual = HUGE_VAL;
    for (int round = 0, halvings = 0; round < most_rounds && halvings < most_halvings; ++round) {
        // Far from the root, a round can gain only so many digits, so it works with no more.
        const long wanted = std::max(places, now.places);
        const double log_step = std::max(step.log2(), log2_of_place(wanted));
        const long working = std::clamp(places_to_search(log_step), now.places, wanted);
        const BigPoint c = now.c.with_bits(BigFloat::bits_for(wanted)) + step;
        FreeOrbit orbit(map, now.start, c, working, Tracks::c);
        const std::optional<MovingPoint> rest = residual(orbit, now.repetition);
        const bool is_at_root = step.log2() < log2_of_place(now.places);
        const bool is_better = rest && (is_at_root || rest->value.log2() < log_residual);
        if (!is_better) {
            if (round == 0) break;
            step = step.times(BigFloat(0.5));
            ++halvings;
            continue;
        }
        if ((c - origin).log2() > log_reach) break;
        log_residual = rest->value.log2();
        step = rest->way_to_zero();
        if (!(step.log2() < HUGE_VAL)) break;
        step = step.times(BigFloat::exp2(std::min(0.0, log_reach - 1 - step.log2())));
        now = {orbit.start(), c, now.repetition, places_to_search(-orbit.log_growth())};
        const long needed = std::max(places, now.places);
        if (working >= needed && step.log2() < log2_of_place(needed)) return now;
    }
    return std::nullopt;
}

// Whether a change of c in its last place can make the point 0. The margin is for a c on a fold,
// where the two sides have different Jacobians.
bool may_be_zero(const MovingPoint& point, long places) {
    return point.value.log2() < std::max(0.0, point.by_c.log_most()) + log2_of_place(places) + 8;
}

std::optional<Repetition> true_period(const FormulaMap& map, const FormulaLandmark& root) {
    FreeOrbit orbit(map, root.start, root.c, root.places, Tracks::c);
    while (!may_be_zero(orbit.miss(orbit.nearest_twin()), root.places)) {
        if (orbit.steps() == root.repetition.period || !orbit.advance()) return std::nullopt;
    }
    return Repetition{0, orbit.steps()};
}

// None unless the cycle repels. The equation also holds at a nucleus, and where an orbit has
// converged.
std::optional<Repetition> true_preperiod(const FormulaMap& map, const FormulaLandmark& root) {
    const auto orbit = [&](Tracks tracks) {
        return FreeOrbit(map, root.start, root.c, root.places, tracks);
    };
    FreeOrbit lap = orbit(Tracks::c_and_z1);
    if (!lap.advance_to(root.repetition.preperiod)) return std::nullopt;
    const MovingPoint first = lap.z();
    const Jacobian undo = lap.by_z1().inverse();
    std::uint32_t period = 0;
    do {
        if (++period > root.repetition.period || !lap.advance()) return std::nullopt;
    } while (!may_be_zero(lap.z() - first, root.places));
    if (!((lap.by_z1() * undo).log_gain() > 1e-6)) return std::nullopt;

    FreeOrbit early = orbit(Tracks::c);
    FreeOrbit late = orbit(Tracks::c);
    while (late.advance_to(early.steps() + period)) {
        if (may_be_zero(late.z() - early.z(), root.places)) return {{early.steps(), period}};
        if (early.steps() == root.repetition.preperiod || !early.advance()) break;
    }
    return std::nullopt;
}

}  // namespace

long places_to_search(double log_radius) {
    constexpr long spare_places = 20;
    return spare_places + std::lround(2 * std::min(0.0, log_radius) / log2_of_place(1));
}

std::optional<FormulaLandmark> landmark_from(const FormulaMap& map, const FormulaLandmark& guess,
                                             double log_reach, long places) {
    std::optional<FormulaLandmark> root = solved(map, guess, log_reach, places);
    if (!root) return std::nullopt;
    const std::optional<Repetition> repetition =
        guess.repetition.preperiod == 0 ? true_period(map, *root) : true_preperiod(map, *root);
    if (!repetition) return std::nullopt;
    root->repetition = *repetition;
    return root;
}

}  // namespace juliascope
