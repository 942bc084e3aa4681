#include "render/formula/compile.h"

#include <fmt/format.h>

#include <complex>

#include "render/formula/translate.h"
#include "render/scene/named_formulas.h"

namespace juliascope {
namespace {

bool depends_on_z(const Expression::Node& node) {
    return (node.uses & variables(Term::z)) != 0;
}

// Whether the step is z - p/q, where p and q both depend on z.
bool subtracts_a_quotient(const Expression& step) {
    if (step.root().term != Term::subtract || step.operand(step.root(), 0).term != Term::z)
        return false;
    const Expression::Node& quotient = step.operand(step.root(), 1);
    return quotient.term == Term::divide && depends_on_z(step.operand(quotient, 0)) &&
           depends_on_z(step.operand(quotient, 1));
}

// Whether the step shrinks a large |z| by a factor from 0.3 to 0.99, for a small and a large c.
bool draws_far_points_in(const Typed& step) {
    GraphBuilder builder(false);
    const Value next = translate(step, inputs_of(builder)).back();
    const Graph graph = builder.finish({next.re, next.im});
    Evaluator<double> evaluator(graph);
    constexpr double far = 1e6;
    for (const Complex<double> c : {Complex<double>{0.37, 0.21}, {1.63, -0.42}}) {
        for (const double angle : {0.3, 1.9, 3.6, 5.1}) {
            const std::complex<double> z = std::polar(far, angle);
            evaluator.run(z.real(), z.imag(), z.real(), z.imag(), c.re, c.im, 1, 0);
            const double share = std::hypot(evaluator.output(0), evaluator.output(1)) / far;
            const bool drawn_in = share > 0.3 && share < 0.99;
            if (!drawn_in) return false;
        }
    }
    return true;
}

// Whether the step is like Newton's method. Its far points come back, so escaping means nothing.
bool finds_roots(const Typed& step) {
    bool divides_by_z = false;
    for (const Expression::Node& node : step.expression.nodes) {
        if (node.term == Term::newton) return true;
        divides_by_z = divides_by_z || (node.term == Term::divide &&
                                        depends_on_z(step.expression.operand(node, 1)));
    }
    return subtracts_a_quotient(step.expression) || (divides_by_z && draws_far_points_in(step));
}

Program::Code code_of(const ParsedFormula& formula, bool in_float, bool jitter) {
    GraphBuilder builder(in_float);
    const auto value_of = [&](const Typed& typed, const VariableValues& variables) {
        return translate(typed, variables, jitter).back();
    };

    const VariableValues inputs = inputs_of(builder);
    const auto& [z, prev, c, k] = inputs;
    const Value point = value_of(formula.projection, inputs);
    const bool c_varies = formula.full.plane == Plane::parameter;
    const Value first = c_varies ? value_of(formula.start, {z, prev, point, k}) : point;
    const Value own_c = c_varies ? point : c;

    const Value next = value_of(formula.step, inputs);
    const Real gap = formula.full.ending == Ending::escape
                         ? builder.constant(HUGE_VAL)
                         : squared_modulus({next.re - z.re, next.im - z.im});

    Program::Code code{builder.finish({first.re, first.im, own_c.re, own_c.im}),
                       builder.finish({next.re, next.im, gap}),
                       {},
                       {}};
    code.start_tape = tape_of(code.start);
    code.step_tape = tape_of(code.step);
    // The gap is then a constant, which the interpreter would copy at every step and never read.
    if (formula.full.ending == Ending::escape) code.step_tape.each_step.pop_back();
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

ParsedFormula::ParsedFormula(const Formula& formula)
    : full(spelt_out(formula)),
      step(full.step, all_variables, full),
      start(full.start, variables(Term::c, Term::k), full),
      projection(full.projection, variables(Term::z, Term::k), full),
      power(power_plus_c(step)) {
    if (power > 0) step = Typed(fmt::format("z^{}+c", power), all_variables);
    if (full.ending == Ending::automatic)
        full.ending = finds_roots(step) ? Ending::converge : Ending::escape;
}

std::shared_ptr<const Program> compile(const ParsedFormula& formula, bool jitter) {
    const auto program = std::make_shared<Program>();
    program->in_float = code_of(formula, true, jitter);
    program->in_double = code_of(formula, false, jitter);
    program->derivative_later = std::async(std::launch::deferred, [formula] {
        return std::make_shared<const DerivativeProgram>(compile_derivative(formula));
    });
    program->power = jitter ? 0 : formula.power;
    program->c_varies = formula.full.plane == Plane::parameter;
    program->ignores_c = program->c_varies && orbits_coincide(*program);
    program->projects = formula.projection.expression.root().term != Term::z;
    program->uses_prev = formula.step.expression.uses(Term::prev);
    program->uses_k = formula.step.expression.uses(Term::k);
    program->two_directions = needs_two_directions(formula);
    program->settles = formula.full.ending != Ending::escape;
    program->key = fmt::format("{}\n{}\n{}\n{} {}", formula.step.expression.text,
                               program->c_varies ? formula.full.start : "", formula.full.projection,
                               program->settles, jitter);
    for (const auto& [letter, value] : formula.full.parameters)
        program->key += fmt::format(" {}={}", letter, value.text());
    if (formula.full.variable != 'c') program->key += fmt::format(" {}", formula.full.variable);
    return program;
}

}  // namespace juliascope
