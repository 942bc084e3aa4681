// From a formula to the graphs that also carry its derivative along.
#include "render/formula/compile.h"

#include <algorithm>

namespace juliascope {
namespace {

// A tangent: the derivatives of z, prev and c with respect to the pixel's place, in one direction.
using Rates = std::array<Value, 3>;

Rates tangent_of(GraphBuilder& builder, std::size_t direction) {
    const auto part = [&](std::size_t which) {
        const std::size_t first = first_tangent + direction * tangent_inputs + 2 * which;
        return Value{builder.input(first), builder.input(first + 1)};
    };
    return {part(0), part(1), part(2)};
}

// The chain rule: the sum of each partial derivative times its variable's rate. Both directions
// share the partial derivatives, since the builder makes nothing twice.
Value rate_of(const Typed& typed, const VariableValues& values, const Rates& rates) {
    const Value zero = constant_in_graph_of(values[0], 0);
    Value sum = zero;
    for (std::size_t variable = 0; variable < rates.size(); ++variable) {
        const Value rate = rates.at(variable);
        if (!typed.expression.uses(static_cast<Term>(variable)) || (rate.re.is(0) && rate.im.is(0)))
            continue;
        const auto partial = [&](double re, double im) {
            std::array<Dual, 4> duals{};
            for (std::size_t i = 0; i < duals.size(); ++i) duals.at(i) = {values.at(i), zero};
            duals.at(variable).rate = constant_in_graph_of(zero, re, im);
            return translate(typed, duals).rate;
        };
        sum = is_analytic(typed)
                  ? partial(1, 0) * rate + sum
                  : partial(1, 0) * real_part(rate) + (partial(0, 1) * imaginary_part(rate) + sum);
    }
    return sum;
}

Program::Code derivative_code_of(const ParsedFormula& formula, bool in_float) {
    const bool two_directions = needs_two_directions(formula);
    GraphBuilder builder(in_float);
    const VariableValues inputs = inputs_of(builder);
    const Value zero = constant_in_graph_of(inputs[0], 0);
    const bool c_varies = formula.plane == Plane::parameter;

    std::vector<Real> of_start;
    std::vector<Real> of_step;
    const auto add = [](std::vector<Real>& outputs, Value value) {
        outputs.insert(outputs.end(), {value.re, value.im});
    };
    const Value point = translate(formula.projection, inputs).back();
    const auto started = [&](Value rate) {
        return first_z_and_c(
            formula, {Dual{point, rate}, steady(inputs[1]), steady(inputs[2]), steady(inputs[3])});
    };
    for (const Dual& first : started(zero)) add(of_start, first.value);
    add(of_step, past_infinity(formula, translate(formula.step, inputs).back()));

    for (const std::size_t direction : {0, 1}) {
        Rates rates = tangent_of(builder, direction);
        if (!c_varies) rates[2] = zero;
        if (direction == 1 && !two_directions) rates = {zero, zero, zero};
        const Value moved = rate_of(formula.projection, inputs, {rates[0], zero, zero});
        for (const Dual& first : started(moved)) add(of_start, first.rate);
        add(of_step, rate_of(formula.step, inputs, rates));
    }

    Program::Code code(builder.finish(of_start), builder.finish(of_step));
    // Drops the unused second tangent, whose zeros the interpreter would copy at every step.
    if (!two_directions) of_step.resize(4);
    code.step_tape = tape_of(builder.finish(of_step));
    return code;
}

}  // namespace

bool is_analytic(const Typed& typed) {
    // A comparison only chooses between cases, so what it compares does not matter.
    std::vector<bool> smooth;
    for (const Expression::Node& node : typed.expression.nodes) {
        const bool is_leaf = node.term < Term::add || node.uses == 0;
        const bool compares = node.term == Term::less || node.term == Term::at_least;
        const bool breaks = node.term >= Term::conj && node.term <= Term::sign;
        smooth.push_back(is_leaf || compares ||
                         (!breaks && std::ranges::all_of(node.operands, [&](std::size_t operand) {
                             return smooth[operand];
                         })));
    }
    return smooth.back();
}

bool needs_two_directions(const ParsedFormula& formula) {
    return !is_analytic(formula.step) || !is_analytic(formula.projection) ||
           (formula.plane == Plane::parameter && formula.given_start &&
            !is_analytic(*formula.given_start));
}

DerivativeProgram compile_derivative(const ParsedFormula& formula) {
    return {derivative_code_of(formula, true), derivative_code_of(formula, false)};
}

}  // namespace juliascope
