#include "render/dynamics/traits.h"

#include <future>

#include "render/dynamics/analysis.h"
#include "render/dynamics/enclosure.h"
#include "render/dynamics/far_bounds.h"
#include "render/dynamics/remembered.h"
#include "render/dynamics/symmetry.h"
#include "render/dynamics/trap.h"
#include "render/scene/named_formulas.h"

namespace juliascope {
namespace {

// |z| >= R gives |z² + c| >= R² - |c|, which must exceed R by more than rounding can take away. It
// fails only when R and |c| are both close to 2.
bool quadratic_escape_is_final(const ParameterSizes& sizes, double radius_squared) {
    return radius_squared - sizes.most_c > 1.001 * std::sqrt(radius_squared);
}

using Traps = std::vector<TrappingDisc<double>>;

Traps quadratic_trap(Complex<double> c, double radius_squared, std::uint32_t max_iter,
                     Precision precision) {
    return with_precision(precision, [&]<typename T>(T) {
        const TrappingDisc<T> trap =
            find_trap(rounded<T>(c), static_cast<T>(radius_squared), max_iter);
        return Traps{{{trap.center.re, trap.center.im}, trap.radius_squared}};
    });
}

Traits quadratic_traits() {
    return {.degree = [](const ParameterSizes& /*sizes*/) { return 2; },
            .symmetric = true,
            .even = true,
            .escape_is_final = quadratic_escape_is_final,
            .find_traps = quadratic_trap};
}

// Calls `make` on first use, by any thread.
template <typename Make>
auto on_demand(Make make) {
    return [result = std::async(std::launch::deferred, make).share()] { return result.get(); };
}

// The cycles are sought once. Whether a disc holds depends on the precision and the circle.
auto trap_finder(const Traits& traits, const Subject& subject) {
    const Complex<double> k = plain(nearest_double(subject.k));
    const auto cycles = on_demand([program = traits.program, analysis = traits.analysis, k,
                                   c = plain(nearest_double(subject.c))] {
        Dynamics map(program.get(), c, k);
        return cycles_from(map, analysis->seeds, 1e6 * std::pow(analysis->escape_radius, 2),
                           quick_search_work)
            .cycles;
    });
    return [cycles, analysis = traits.analysis, k](Complex<double> c, double radius_squared,
                                                   std::uint32_t /*max_iter*/,
                                                   Precision precision) {
        Traps traps;
        for (const Dynamics::Cycle& cycle : is_deep(precision) ? decltype(cycles())() : cycles()) {
            const TrappingDisc<double> trap = proved_trap(
                analysis->formula, c, k, cycle, radius_squared, precision == Precision::float32);
            if (trap.exists()) traps.push_back(trap);
            if (traps.size() == most_traps) break;
        }
        return traps;
    };
}

Traits find_traits(const Subject& subject) {
    const auto analysis = std::make_shared<const Analysis>(subject);
    const ParsedFormula& parsed = analysis->formula;
    Traits traits{.program = compile(parsed),
                  .analysis = analysis,
                  .jittered = on_demand([analysis] { return compile(analysis->formula, true); }),
                  .escapes = parsed.ending != Ending::converge};
    const Program& program = *traits.program;

    const auto symmetry_in = [&](const Program::Code& code) {
        return has_even_size(code.size) ? symmetry_of(code.step, program.uses_prev)
                                        : Symmetry::none;
    };
    const Symmetry symmetry =
        program.has_start() || program.settles
            ? Symmetry::none
            : std::min(symmetry_in(program.in_float), symmetry_in(program.in_double));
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

    if (!program.c_varies && !program.uses_prev) traits.find_traps = trap_finder(traits, subject);
    if (program.has_own_size) {
        // Each c has a circle that is at least as wide as the usual one, and escape from that is
        // certain unless the step is spelt with large terms that cancel.
        const std::optional<FarBound> far =
            bounds->beyond(usual_escape_radius,
                           {1, 1, std::hypot(subject.k.re.to_double(), subject.k.im.to_double())});
        if (analysis->is_rational && far && far->degree >= 2 && far->least > 0.9 * far->most)
            traits.escape_is_final = [](const ParameterSizes& /*sizes*/,
                                        double /*radius_squared*/) { return true; };
        return traits;
    }

    traits.escape_is_final = [bounds](const ParameterSizes& sizes, double radius_squared) {
        const double radius = std::sqrt(radius_squared) * (1 - 1e-6);
        const std::optional<FarBound> far = bounds->beyond(radius, sizes);
        return far && far->degree >= 1 && far->least * std::pow(radius, far->degree - 1) > 1.001;
    };
    return traits;
}

struct PowerTraits {
    int power = 0;
    bool starts_at_c = false;
};

PowerTraits power_traits(const Formula& formula) {
    if (formula == Formula()) return {2};
    return remembered(formula, [&]() -> PowerTraits {
        const ParsedFormula parsed(formula);
        if (!is_plain_power(parsed) || parsed.projection.expression.root().term != Term::z)
            return {};
        if (parsed.plane == Plane::dynamic || !parsed.given_start) return {parsed.power};
        const bool at_c = parsed.given_start->expression.root().term == Term::c;
        const std::optional<BigPoint>& start = parsed.given_start->constants.back();
        return {at_c || (start && start->is_zero()) ? parsed.power : 0, at_c};
    });
}

}  // namespace

std::vector<std::complex<double>> Traits::seeds() const {
    return analysis ? analysis->seeds : std::vector<std::complex<double>>();
}

double Traits::radius_squared(const Scene& scene, double of_powers) const {
    if (!escapes) return HUGE_VAL;
    if (!analysis || scene.escape_radius) return of_powers;
    const double derived = std::pow(analysis->escape_radius, 2);
    const bool in_own_units = program->has_own_size || !program->coordinates.is_identity();
    return in_own_units ? derived : std::max(derived, of_powers);
}

std::string Traits::refusal() const {
    return analysis ? analysis->refusal : "";
}

Traits traits_of(const Scene& scene) {
    const int power = perturbed_power(scene.formula);
    if (power == 2 && scene.formula.plane == Plane::dynamic) return quadratic_traits();
    Subject subject(scene);
    if (power > 0) {
        subject.middle = subject.extent = 0;
        subject.is_close = false;
    }
    return remembered(subject, [&] { return find_traits(subject); });
}

int perturbed_power(const Formula& formula) {
    return power_traits(formula).power;
}

bool starts_at_c(const Formula& formula) {
    return power_traits(formula).starts_at_c;
}

bool draw_the_same(const Formula& a, const Formula& b) {
    return mean_the_same(a, b) ||
           (a.plane == b.plane && perturbed_power(a) > 0 &&
            perturbed_power(a) == perturbed_power(b) && starts_at_c(a) == starts_at_c(b));
}

int map_power(const Formula& formula) {
    return perturbed_power(map_formula(formula));
}

}  // namespace juliascope
