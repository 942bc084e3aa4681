#include "render/dynamics/traits.h"

#include <deque>

#include "render/base/per_thread.h"
#include "render/dynamics/far_bounds.h"
#include "render/dynamics/symmetry.h"
#include "render/dynamics/trap.h"
#include "render/formula/compile.h"
#include "render/scene/two_planes.h"

namespace juliascope {
namespace {

// |z| >= R gives |z² + c| >= R² - |c|, which must exceed R by more than rounding can take away. It
// fails only when R and |c| are both close to 2.
bool quadratic_escape_is_final(const ParameterSizes& sizes, double radius_squared) {
    return radius_squared - sizes.most_c > 1.001 * std::sqrt(radius_squared);
}

TrappingDisc<double> quadratic_trap(Complex<double> c, double radius_squared,
                                    std::uint32_t max_iter, Precision precision) {
    return with_precision(precision, [&]<typename T>(T) {
        const TrappingDisc<T> trap =
            find_trap(rounded<T>(c), static_cast<T>(radius_squared), max_iter);
        return TrappingDisc<double>{{trap.center.re, trap.center.im}, trap.radius_squared};
    });
}

Traits quadratic_traits() {
    return {.degree = [](const ParameterSizes& /*sizes*/) { return 2; },
            .symmetric = true,
            .even = true,
            .escape_is_final = quadratic_escape_is_final,
            .find_trap = quadratic_trap,
            .perturbed_power = 2};
}

Traits find_traits(const Formula& formula) {
    const ParsedFormula parsed(formula);
    Traits traits{.program = compile(parsed), .escapes = parsed.full.ending != Ending::converge};
    const Program& program = *traits.program;
    const bool plain_julia = program.is_plain_julia();
    if (plain_julia && parsed.power == 2) return quadratic_traits();

    traits.jittered = compile(parsed, true);
    const Expression::Node& start = parsed.start.expression.root();
    traits.starts_at_c = program.c_varies && start.term == Term::c;
    const bool from_zero =
        traits.starts_at_c || (start.term == Term::number && start.number.is_zero());
    const bool plain_map = program.c_varies && from_zero && !program.projects && !program.settles;
    traits.perturbed_power = plain_julia || plain_map ? parsed.power : 0;
    const Symmetry symmetry = plain_julia
                                  ? std::min(symmetry_of(program.in_float.step, program.uses_prev),
                                             symmetry_of(program.in_double.step, program.uses_prev))
                                  : Symmetry::none;
    traits.symmetric = symmetry != Symmetry::none;
    traits.even = symmetry == Symmetry::even;

    const auto bounds = std::make_shared<const FarBounds>(parsed.step);
    traits.degree = [bounds](const ParameterSizes& sizes) {
        const std::optional<FarBound> far = bounds->beyond(1e30, sizes);
        const bool just_a_power = far && far->least > 0.99 && far->most < 1.01;
        return just_a_power && far->degree >= 2 && far->degree <= 1024
                   ? static_cast<int>(far->degree)
                   : 0;
    };
    if (program.settles) return traits;  // A batch could pass over the step that converges.

    traits.escape_is_final = [bounds](const ParameterSizes& sizes, double radius_squared) {
        const double radius = std::sqrt(radius_squared) * (1 - 1e-6);
        const std::optional<FarBound> far = bounds->beyond(radius, sizes);
        return far && far->degree >= 1 && far->least * std::pow(radius, far->degree - 1) > 1.001;
    };
    return traits;
}

}  // namespace

Traits traits_of(const Formula& formula) {
    if (formula == Formula()) return quadratic_traits();

    auto& kept = per_thread<std::deque<std::pair<Formula, Traits>>>();
    for (const auto& [known, traits] : kept) {
        if (known == formula) return traits;
    }
    constexpr std::size_t most_kept = 4;
    if (kept.size() == most_kept) kept.pop_front();
    return kept.emplace_back(formula, find_traits(formula)).second;
}

int map_power(const Formula& formula) {
    return traits_of(map_formula(formula)).perturbed_power;
}

}  // namespace juliascope
