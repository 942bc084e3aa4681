#include "render/formula/compile.h"

#include <fmt/format.h>

#include "render/formula/sphere.h"
#include "render/formula/tree.h"
#include "render/scene/named_formulas.h"

namespace juliascope {
namespace {

Typed without_newton(const Typed& typed) {
    return Tree::of_nodes(typed).back().typed();
}

// Let the last two steps have the squared lengths g and g', and let r = g'/g. If they are short
// beside the distance over which the step's derivative changes, and g < (1 - r)⁴ in that unit, then
// a small disc around z is mapped into itself, and so has an attracting fixed point. Steps beside
// a repelling point grow, and those through a gate shrink too slowly. This gives g / (1 - r)⁴.
Real contracting_gap(const LastSteps& steps) {
    const Value z = steps.rounded;
    // Steps of a few last bits do not shrink any further.
    const Real noise = z.re.constant(z.re.builder->in_float() ? 0x1p-44 : 0x1p-96);
    const Real before =
        fma(fma(z.re, z.re, fma(z.im, z.im, steps.least)), noise, steps.before_last);
    const Real shrinkage = before - steps.last;
    const Real factor = before / shrinkage;
    return if_less(z.re.constant(0), shrinkage,
                   steps.before_last * ((factor * factor) * (factor * factor)),
                   z.re.constant(HUGE_VAL));
}

Program::Code code_of(const ParsedFormula& formula, bool in_float, bool jitter) {
    GraphBuilder builder(in_float);
    const VariableValues inputs = inputs_of(builder);
    const auto& [z, prev, c, k] = inputs;
    const Value point = translate(formula.projection, inputs, jitter).back();
    const auto [first, own_c] =
        first_z_and_c(formula, {steady(point), steady(prev), steady(c), steady(k)});
    const Value next = past_infinity(formula, translate(formula.step, inputs, jitter).back());
    const LastSteps steps{squared_modulus({z.re - prev.re, z.im - prev.im}),
                          squared_modulus({next.re - z.re, next.im - z.im}), z,
                          builder.constant(in_float ? 0x1p-76 : 0x1p-904)};
    const Real size = formula.escape_size ? translate(*formula.escape_size, inputs).back().re
                                          : squared_modulus(z);

    Program::Code code(
        builder.finish({first.value.re, first.value.im, own_c.value.re, own_c.value.im}),
        builder.finish({next.re, next.im, gap_of(formula, steps, next)}), builder.finish({size}));
    // The gap is then a constant, which the interpreter would copy at every step and never read.
    if (formula.ending == Ending::escape) code.step_tape.each_step.pop_back();
    return code;
}

// Whether a few values of c give the same first steps.
bool orbits_coincide(const Program& program) {
    constexpr Complex<double> k{0.41, -0.23};
    InterpretedSteps<double> steps(program);
    std::vector<DirectOrbit<double>> orbits;
    for (const Complex<double> point :
         {Complex<double>{0.37, 0.21}, {-0.19, 0.73}, {-1.31, -0.17}, {0.59, -1.13}}) {
        orbits.emplace_back().z = point;
        steps.start(orbits.back(), k);
    }

    for (int count = 0; count < 8; ++count) {
        for (DirectOrbit<double>& orbit : orbits) {
            orbit.step(steps, k);
            const Complex<double> first = orbits.front().z;
            if (norm(Complex<double>{orbit.z.re - first.re, orbit.z.im - first.im}) > 0)
                return false;
        }
    }
    return true;
}

}  // namespace

Real gap_of(const ParsedFormula& formula, const LastSteps& steps, Value next) {
    GraphBuilder& builder = *next.re.builder;
    if (formula.ending == Ending::escape) return builder.constant(HUGE_VAL);
    Real gap = formula.must_contract ? contracting_gap(steps) : steps.last;
    gap = gap * builder.parameter(std::pow(0.001 / formula.tolerance, 2));
    for (const auto& [center, radius_squared] : formula.cycle_discs) {
        const Value point = parameter_in_graph_of(next, center.re, center.im);
        const Real own = squared_modulus({next.re - point.re, next.im - point.im}) *
                         builder.parameter(settled_gap / radius_squared);
        gap = if_less(gap, own, gap, own);
    }
    return gap;
}

StartFamily start_at(Typed point) {
    return {[point = std::move(point)](const VariableDuals& variables) {
        return std::vector{translate(point, variables)};
    }};
}

ParsedFormula::ParsedFormula(const Formula& formula)
    : text(spelt_out(formula).step),
      plane(formula.plane),
      ending(formula.ending),
      step(text, all_variables, formula),
      projection(whole_projection(formula)),
      has_newton(std::ranges::count(step.expression.nodes, Term::newton, &Expression::Node::term) >
                 0),
      power(power_plus_c(step)) {
    step = power > 0 ? Typed(fmt::format("z^{}+c", power), all_variables) : without_newton(step);
    if (formula.start != "auto")
        given_start.emplace(formula.start, variables(Term::c, Term::k), formula);
}

std::array<Dual, 2> first_z_and_c(const ParsedFormula& formula, VariableDuals variables) {
    auto& [z, number, c, k] = variables;
    const auto in_coordinates = [&, &coordinates = formula.coordinates](Dual point) {
        return (point - steady(parameter_in_graph_of(point.value, coordinates.center.re,
                                                     coordinates.center.im))) *
               steady(parameter_in_graph_of(point.value, 1 / coordinates.scale, 0));
    };
    if (formula.plane == Plane::dynamic) return {in_coordinates(z), c};
    c = z;
    if (formula.given_start) return {in_coordinates(translate(*formula.given_start, variables)), c};

    Dual first = steady(constant_in_graph_of(c.value, 0));
    int earlier = 0;
    for (const StartFamily& family : formula.starts) {
        const std::vector<Dual> points = family.points(variables);
        for (const std::size_t which : family.followed) {
            const Dual own = steady(constant_in_graph_of(c.value, earlier));
            first = earlier++ == 0 ? points[which] : if_less(number, own, first, points[which]);
        }
    }
    return {first, c};
}

// A huge number stands in for infinity. Its own image is right to every digit.
Value past_infinity(const ParsedFormula& formula, Value next) {
    if (!formula.passes_infinity) return next;
    const Value huge = constant_in_graph_of(next, next.re.builder->in_float() ? 0x1p50 : 0x1p400);
    return if_less(real_value(abs(next.re) + abs(next.im)), huge, next, huge);
}

std::shared_ptr<const Program> compile(const ParsedFormula& formula, bool jitter) {
    const auto program = std::make_shared<Program>();
    program->in_float = code_of(formula, true, jitter);
    program->in_double = code_of(formula, false, jitter);
    program->derivative_later = std::async(std::launch::deferred, [formula] {
        return std::make_shared<const DerivativeProgram>(compile_derivative(formula));
    });
    program->symmetry_center = formula.symmetry_center;
    program->text = formula.text;
    program->coordinates = formula.coordinates;
    program->power = jitter ? 0 : formula.power;
    program->c_varies = formula.plane == Plane::parameter;
    program->projects = formula.projection.expression.root().term != Term::z;
    program->uses_prev = formula.step.expression.uses(Term::prev);
    program->uses_k = formula.step.expression.uses(Term::k);
    program->two_directions = needs_two_directions(formula);
    program->settles = formula.ending != Ending::escape;
    program->must_contract = formula.must_contract;
    program->only_converges = formula.ending == Ending::converge;
    program->has_own_size = formula.escape_size.has_value();
    for (std::uint8_t family = 0; const StartFamily& starts : formula.starts)
        program->families.insert(program->families.end(), starts.followed.size(), family++);
    program->ignores_c =
        program->c_varies && !program->has_several_starts() && orbits_coincide(*program);
    return program;
}

}  // namespace juliascope
