// Turns a typed expression into a graph's real operations.
#pragma once

#include "render/formula/dual.h"
#include "render/numbers/constant.h"
#include "render/scene/scene.h"

namespace juliascope {

// An expression with its constant parts worked out.
struct Typed {
    static constexpr int most_whole_exponent = 1024;

    Typed() = default;
    // `formula` says which letter is the variable, and gives the parameters' values.
    Typed(std::string_view text, Variables allowed, const Formula& formula = {},
          long places = formula_places)
        : expression(parse_expression(text, allowed, formula.variable)),
          constants(constants_of(expression, places, formula.parameters)) {}

    // Whether the node is a constant that changes with a parameter. It becomes an Op::parameter.
    [[nodiscard]] bool is_adjustable(std::size_t node) const {
        return constants[node] && expression.nodes[node].has_parameter;
    }

    // A power's exponent, if it is a whole number that is small enough to multiply out.
    [[nodiscard]] std::optional<int> whole_exponent(const Expression::Node& power) const {
        const std::optional<BigPoint>& exponent = constants[power.operands[1]];
        return exponent ? whole_number(*exponent, most_whole_exponent) : std::nullopt;
    }

    Expression expression;
    Constants constants;
};

// The values of z, prev, c and k.
using VariableValues = std::array<Value, 4>;
using VariableDuals = std::array<Dual, 4>;
VariableValues inputs_of(GraphBuilder& builder);

// A constant in the graph of `other`; see Typed::is_adjustable().
Value constant_like(Value other, const BigPoint& value, bool adjustable);
Dual constant_like(const Dual& other, const BigPoint& value, bool adjustable);

// A value for each of the expression's nodes, of which none may be `newton`; see tree.h. The last
// is the whole expression's. With `jitter`, each that is not constant is moved by a few of double's
// last bits.
std::vector<Value> translate(const Typed& typed, const VariableValues& variables,
                             bool jitter = false);

// The whole expression's value, which rounds as above, with its rate of change.
Dual translate(const Typed& typed, const std::array<Dual, 4>& variables);

constexpr int max_power = 64;

// For zⁿ + c, however it is spelt, n from 2 to max_power. For any other formula, 0.
int power_plus_c(const Typed& step);

}  // namespace juliascope
