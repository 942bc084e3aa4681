#include "render/dynamics/exact_formula.h"

#include "render/dynamics/critical_points.h"
#include "render/dynamics/sampler.h"
#include "render/dynamics/traits.h"
#include "render/formula/sphere.h"

namespace juliascope {
namespace {

long places_for_bits(long bits) {
    return std::max(formula_places, bits * 3 / 10 + 1);
}

Typed with_digits(std::string_view text, Variables allowed, const Formula& formula, long bits) {
    const Typed typed(text, allowed, formula, places_for_bits(bits));
    return Tree::of_nodes(typed).back().typed();
}

}  // namespace

ExactFormula::ExactFormula(const Scene& scene, long bits)
    : analysis_(traits_of(scene).analysis), k_(BigPoint::of(scene.k, bits)) {
    if (!analysis_) analysis_ = std::make_shared<const Analysis>(Subject(scene));
    const Formula& formula = scene.formula;
    step_ = with_digits(parsed().text, all_variables, formula, bits);
    projection_ = whole_projection(formula, places_for_bits(bits));
    size_ = parsed().escape_size.value_or(squared_modulus(Tree(Term::z)).typed());

    if (!c_varies()) {
        starts_ = {{Tree(Term::z).typed(), true}};
    } else if (formula.start != "auto") {
        starts_ = {{with_digits(formula.start, variables(Term::c, Term::k), formula, bits), true}};
    } else if (parsed().given_start) {
        starts_ = {{parsed().given_start, true}};
    } else {
        for (const StartFamily& family : parsed().starts) {
            for (const std::size_t member : family.followed)
                starts_.push_back({family.exact_point, false, family.steps_first, &family, member});
        }
        if (starts_.empty()) starts_ = {{Tree(0).typed()}};
    }
}

std::complex<double> ExactFormula::guess_at(std::size_t start, const BigPoint& c) const {
    const Start& own = starts_[start];
    Sampler point(
        [&](const VariableValues& in) {
            const VariableDuals duals{steady(in[0]), steady(in[1]), steady(in[2]), steady(in[3])};
            return std::vector{own.family->points(duals)[own.member].value};
        },
        nearest_double(k_));
    return point(0, nearest_double(c));
}

std::vector<std::complex<double>> ExactFormula::guesses_at_all(const BigPoint& c) const {
    try {
        const auto map = RationalMap::of(step_, Coefficient(c.with_bits(Coefficient::bits)),
                                         Coefficient(k_.with_bits(Coefficient::bits)));
        if (map && map->degree() >= 2)
            return map->in_coordinates(parsed().coordinates).critical().square_free().roots();
    } catch (const DigitsLost&) {  // NOLINT(bugprone-empty-catch): the search below serves too.
    }
    return critical_points_near_zero(parsed().step, nearest_double(c), nearest_double(k_));
}

}  // namespace juliascope
