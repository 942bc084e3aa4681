#include "render/dynamics/analysis.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/dynamics/critical_points.h"
#include "render/dynamics/infinity.h"
#include "render/dynamics/sampler.h"
#include "render/scene/named_formulas.h"

namespace juliascope {
namespace {

using Point = Dynamics::Point;

constexpr std::size_t most_searched_starts = 8;

bool has_critical_fixed_point(const RationalMap& map) {
    return map.critical().shared_with(map.fixed()).degree() > 0;
}

class Analyst {
public:
    Analyst(const Subject& subject, Analysis& result, bool by_algebra)
        : subject_(subject),
          result_(result),
          formula_(result.formula),
          typed_step_(formula_.step),
          by_algebra_(by_algebra),
          c_varies_(formula_.plane == Plane::parameter),
          k_(nearest_double(subject.k)) {
        if (!c_varies_) {
            values_of_c_ = {nearest_double(subject.c)};
            return;
        }
        // Some in the view, and some of the size that most formulas are made for.
        for (const Point share : {first_share, first_share + next_share, Point(-0.43, 0.29)})
            values_of_c_.push_back(subject.middle + subject.extent * share);
        values_of_c_.insert(values_of_c_.end(), {{0.731, 0.419}, {-1.37, -0.53}, {-0.23, 2.11}});
    }

    void run() {
        multiply_out();
        choose_ending();
        try {
            if (c_varies_ && !formula_.given_start) choose_starts();
        } catch (const InputError& error) {
            formula_.starts.clear();
            result_.refusal = error.what();
        }
        if (!c_varies_) choose_seeds();
        if (formula_.ending != Ending::escape) choose_arrival();
    }

private:
    static constexpr Point first_share{0.3719, 0.2137};
    static constexpr Point next_share{-0.2903, -0.2311};

    [[nodiscard]] Coefficient varying_c() const {
        return Coefficient::variable(values_of_c_[0], subject_.extent * next_share);
    }
    [[nodiscard]] Coefficient big_k() const {
        return Coefficient(BigPoint::of(subject_.k, Coefficient::bits));
    }
    [[nodiscard]] std::optional<RationalMap> map_for(const Coefficient& c) const {
        return by_algebra_ ? RationalMap::of(typed_step_, c, big_k()) : std::nullopt;
    }

    // A radius or a tolerance that is given is measured in the plane itself, and allows no other
    // coordinates.
    void multiply_out() {
        map_ = map_for(c_varies_ ? varying_c()
                                 : Coefficient(BigPoint::of(subject_.c, Coefficient::bits)));
        const int unreduced = map_ ? map_->degree() : 0;
        if (unreduced < 2) return map_.reset();
        const bool may_rewrite = !subject_.escape_radius && !subject_.tolerance;
        const Coordinates coordinates = may_rewrite ? map_->natural_coordinates() : Coordinates();
        map_ = map_->in_coordinates(coordinates).reduced();
        if (map_->degree() < 2) return map_.reset();
        result_.is_rational = true;
        // A common factor gives 0/0 at its roots, and noise around them.
        if (!coordinates.is_identity() || (may_rewrite && map_->degree() < unreduced)) {
            formula_.coordinates = coordinates;
            formula_.step = map_->tree().typed();
            formula_.power = 0;
        }
    }

    // Whether a critical point is fixed whatever c is, as 1 is for the magnet. Orbits then end by
    // converging on it, as well as by escaping. For a polynomial its basin is left as inside.
    [[nodiscard]] bool has_sink_for_every_c() const {
        if (map_->bottom.degree() == 0 || !has_critical_fixed_point(*map_)) return false;
        if (c_varies_) return true;
        const auto nearby = map_for(Coefficient(big_point(values_of_c_[0] * 1.0173 + 1e-7)));
        return nearby &&
               has_critical_fixed_point(nearby->in_coordinates(formula_.coordinates).reduced());
    }

    void choose_ending() {
        const double most_c = is_projected(subject_.formula)
                                  ? HUGE_VAL
                                  : std::abs(subject_.middle) + 8 * subject_.extent;
        const Infinity infinity = map_ ? infinity_of(*map_, most_c, std::abs(k_))
                                       : infinity_of(formula_, values_of_c_, k_);
        Ending& ending = formula_.ending;
        if (ending == Ending::automatic) {
            ending = infinity.ending;
            if (ending == Ending::escape && map_ && has_sink_for_every_c()) ending = Ending::both;
            // A radius that is given is obeyed, unless far points are on their way to a root.
            const bool finds_roots =
                map_ ? map_->degree_at_infinity() == 1 : looks_like_newton(formula_);
            if (ending == Ending::converge && subject_.escape_radius && !finds_roots)
                ending = Ending::both;
        }
        if (ending != Ending::converge && !subject_.escape_radius) {
            result_.escape_radius = infinity.radius;
            if (infinity.size) formula_.escape_size = infinity.size->typed();
        }
        if (ending != Ending::converge || !map_) return;
        formula_.passes_infinity = !subject_.tolerance && map_->degree_at_infinity() < 1;
        // Below this degree, only points within 1e-13 of a pole go far enough out to overflow.
        if (map_->degree() > 5 || subject_.is_close || formula_.passes_infinity)
            formula_.step = without_overflow(Tree::of_nodes(formula_.step).back()).typed();
    }

    // A function g of conj(z) alone has the mirror images of g's own singular points.
    [[nodiscard]] std::vector<StartFamily> candidates() const {
        if (map_) return critical_points_of(*map_);
        const std::optional<Tree> mirrored =
            in_terms_of_conjugate(Tree::of_nodes(formula_.step).back());
        const std::optional<RationalMap> map =
            mirrored && by_algebra_ ? RationalMap::of(mirrored->typed(), varying_c(), big_k())
                                    : std::nullopt;
        if (!map || map->degree() < 2 || map->degree_at_infinity() < 1)
            return singular_points_of(formula_.step, k_);
        std::vector<StartFamily> starts = critical_points_of(map->reduced());
        for (StartFamily& family : starts) {
            family.points = [own = family.points](const VariableDuals& variables) {
                std::vector<Dual> points = own(variables);
                for (Dual& point : points) point = conj(point);
                return points;
            };
        }
        return starts;
    }

    void choose_starts() {
        std::vector<StartFamily>& starts = formula_.starts;
        if (!typed_step_.expression.uses(Term::c))
            return start_arbitrarily(true, "The formula has no c");
        const FreeStarts free = free_starts(candidates(), formula_.step, values_of_c_, k_);
        starts = free.starts;
        formula_.symmetry_center = free.symmetry_center;
        if (starts.empty()) {
            const Point next = Sampler(typed_step_, k_)(0, values_of_c_[0]);
            return start_arbitrarily(!is_finite(next) || next == 0.0,
                                     "No free critical point was found");
        }
        result_.start_kind = StartKind::singular;

        std::size_t count = 0;
        for (const StartFamily& family : starts) count += family.followed.size();
        if (count > most_starts) {
            throw InputError(fmt::format(
                "the formula has {} free critical points, and the limit is {}. Choose one first z "
                "with --start, or in the Start box.",
                count, most_starts));
        }
        // A periodic step has a row of critical points, but mostly no more than two values there.
        const std::size_t surely_all =
            has_exponential(formula_.step) ? 2 : most_searched_starts - 1;
        // A rational step that has no map_ was of too high a degree for the algebra, so the search
        // may have missed points. One as short as z²⁰⁰ + c has only the obvious critical point.
        const bool is_unsolved =
            RationalMap::is_quotient(formula_.step) && formula_.step.expression.nodes.size() > 5;
        if (map_ || (count <= surely_all && !is_unsolved)) return;
        for (; count > most_searched_starts; --count) {
            starts.back().followed.pop_back();
            if (starts.back().followed.empty()) starts.pop_back();
        }
        result_.warnings.add(
            fmt::format("The formula may have more critical points than the {} that {} followed.",
                        count, count == 1 ? "is" : "are"));
    }

    void start_arbitrarily(bool at_c, std::string_view lack) {
        formula_.given_start = (at_c ? Tree(Term::c) : Tree(0)).typed();
        result_.start_kind = StartKind::arbitrary;
        result_.warnings.add(fmt::format("{}, so each orbit starts at z = {}.", lack,
                                         at_c ? subject_.formula.variable : '0'));
    }

    void choose_seeds() {
        std::vector<Point>& seeds = result_.seeds;
        if (map_) {
            seeds = map_->critical().square_free().roots();
            if (map_->degree_at_infinity() < 1)
                seeds.push_back(map_->degree_at_infinity() == 0 ? map_->leading().value() : 0);
            return;
        }
        seeds = critical_points_near_zero(formula_.step, values_of_c_[0], k_);
        if (seeds.empty() || seeds[0] != 0.0) seeds.insert(seeds.begin(), 0);
        constexpr int in_view = 16;
        for (int i = 1; i <= in_view; ++i) {
            const double radius = subject_.extent / 2 * std::sqrt(1.0 * i / in_view);
            seeds.push_back(subject_.middle + spiral_point(radius, i));
        }
    }

    // In the parameter plane each c has its own cycles, and they are the inside of the picture.
    void choose_arrival() {
        formula_.must_contract = !subject_.tolerance;
        formula_.tolerance = subject_.tolerance.value_or(arrival_share);
        if (c_varies_) return;

        const std::shared_ptr<const Program> program = compile(formula_);
        Dynamics map(program.get(), plain(values_of_c_[0]), plain(k_));
        if (subject_.tolerance) {
            const FixedAttractors fixed =
                search_for_fixed_attractors(map, {}, 4 * formula_.tolerance);
            result_.attractors = std::make_shared<const AttractorList>(
                map, fixed, 0.25, std::span<const Dynamics::Cycle>());
            return;
        }
        const double radius = formula_.ending == Ending::converge
                                  ? HUGE_VAL
                                  : subject_.escape_radius.value_or(result_.escape_radius);
        auto [cycles, any_lasts] =
            cycles_from(map, result_.seeds, radius * radius, map_ ? HUGE_VAL : quick_search_work);
        FixedAttractors fixed = map_ ? fixed_attractors_of(*map_)
                                     : search_for_fixed_attractors(map, result_.seeds, 1e-4);
        // The search passes over a fixed point that attracts slowly.
        std::erase_if(cycles, [&](const Dynamics::Cycle& cycle) {
            const auto is_it = [&](Point known) { return map.is_on(cycle, known); };
            if (cycle.period == 1 && !map_ && std::ranges::none_of(fixed.points, is_it))
                fixed.points.push_back(cycle.point);
            return cycle.period == 1;
        });
        formula_.tolerance *= fixed.scale;
        result_.attractors =
            std::make_shared<const AttractorList>(map, fixed, 8 * formula_.tolerance, cycles);
        formula_.cycle_discs = result_.attractors->cycle_discs();
        result_.has_unended_orbits = subject_.formula.ending == Ending::automatic &&
                                     formula_.ending == Ending::converge && any_lasts;
    }

    const Subject& subject_;
    Analysis& result_;
    ParsedFormula& formula_;
    const Typed typed_step_;
    const bool by_algebra_;
    const bool c_varies_;
    const Point k_;
    std::vector<Point> values_of_c_;
    std::optional<RationalMap> map_;  // Reduced, and in the formula's coordinates.
};

}  // namespace

Subject::Subject(const Scene& scene)
    : formula(scene.formula),
      c(formula.plane == Plane::dynamic ? scene.c : DecimalPoint{}),
      k(scene.k),
      escape_radius(scene.escape_radius),
      tolerance(scene.tolerance),
      is_close(scene.view.span.magnitude() < -5 || is_projected(formula)) {
    const View view = is_projected(formula) ? View() : scene.view;
    const Point center = nearest_double(view.center);
    const double size = std::max(view.span.to_double(), std::abs(center) / 8);
    extent = std::pow(4, std::ceil(std::log2(std::clamp(size, 1e-12, 1e100)) / 2));
    const auto coarse = [&](double part) { return std::round(4 * part / extent) * extent / 4; };
    middle = {coarse(center.real()), coarse(center.imag())};
}

bool has_exponential(const Typed& step) {
    return std::ranges::any_of(step.expression.nodes, [&](const Expression::Node& node) {
        return (node.uses & variables(Term::z)) != 0 && node.term >= Term::sin &&
               node.term <= Term::exp;
    });
}

bool is_plain_power(const ParsedFormula& formula) {
    return formula.power > 0 &&
           (formula.ending == Ending::automatic || formula.ending == Ending::escape);
}

Analysis::Analysis(const Subject& subject) : formula(subject.formula) {
    if (is_plain_power(formula)) {
        formula.ending = Ending::escape;
        is_rational = true;
        seeds = {0};
        if (!formula.given_start) start_kind = StartKind::singular;
        return;
    }
    const Analysis unanalysed = *this;
    try {
        Analyst(subject, *this, true).run();
    } catch (const DigitsLost&) {
        *this = unanalysed;
        Analyst(subject, *this, false).run();
    }
}

}  // namespace juliascope
