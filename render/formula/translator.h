// Works an expression out in any kind of number V: a Value, a Dual, an ExactValue or a Perturbed.
// Each has the language's operators and functions, and a constant_like() for its constants.
#pragma once

#include <functional>
#include <stdexcept>

#include "render/formula/translate.h"

namespace juliascope {

template <typename V>
class Translator {
public:
    using Node = Expression::Node;

    // `variables` has z, prev, c and k. `of_shade` gives a shade's readings and reductions.
    Translator(const Typed& typed, const std::array<V, 4>& variables,
               std::function<V(const Node&)> of_shade = {})
        : typed_(typed), variables_(variables), of_shade_(std::move(of_shade)) {}

    // A value for each node. Each that is not constant is replaced by `changed(value, its index)`.
    template <typename Change>
    std::vector<V> all(Change changed) {
        for (const Node& node : typed_.expression.nodes) {
            const std::size_t index = values_.size();
            const std::optional<BigPoint>& known = typed_.constants[index];
            values_.push_back(
                known ? constant_like(variables_[0], *known, typed_.is_adjustable(index))
                      : changed(value_of(node), index));
        }
        return values_;
    }

    V whole() {
        return all([](const V& value, std::size_t /*index*/) { return value; }).back();
    }

private:
    [[nodiscard]] V number(double value) const {
        return constant_like(variables_[0], BigPoint{BigFloat(value)}, false);
    }

    [[nodiscard]] const V& operand(const Node& node, std::size_t which) const {
        return values_[node.operands.at(which)];
    }

    [[nodiscard]] V chosen(const Node& comparison, V yes, V no) const {
        if (comparison.term == Term::at_least) std::swap(yes, no);
        return if_less(operand(comparison, 0), operand(comparison, 1), yes, no);
    }

    [[nodiscard]] V value_of(const Node& node) const {
        if (node.term <= Term::k) return variables_.at(static_cast<std::size_t>(node.term));
        if (node.term >= Term::reading) return of_shade_(node);
        const V& a = operand(node, 0);
        const V& b = operand(node, 1);
        switch (node.term) {
            case Term::add: return a + b;
            case Term::subtract: return a - b;
            case Term::multiply: return a * b;
            case Term::divide: return a / b;
            case Term::power: {
                const std::optional<int> whole = typed_.whole_exponent(node);
                return whole ? whole_power(a, *whole) : power(a, b);
            }
            case Term::negate: return -a;
            case Term::less:
            case Term::at_least: return chosen(node, number(1), number(0));
            case Term::choose:
                return chosen(typed_.expression.operand(node, 0), b, operand(node, 2));
            case Term::sin: return sin(a);
            case Term::cos: return cos(a);
            case Term::tan: return tan(a);
            case Term::sinh: return sinh(a);
            case Term::cosh: return cosh(a);
            case Term::tanh: return tanh(a);
            case Term::exp: return exp(a);
            case Term::log: return log(a);
            case Term::sqrt: return sqrt(a);
            case Term::conj: return conj(a);
            case Term::abs: return abs(a);
            case Term::re: return real_part(a);
            case Term::im: return imaginary_part(a);
            case Term::floor: return floored(a);
            case Term::sign: return sign(a);
            case Term::octave:
                if constexpr (requires { octave_of(a, b); }) return octave_of(a, b);
                [[fallthrough]];
            default: throw std::logic_error("a term has no value");
        }
    }

    const Typed& typed_;
    std::array<V, 4> variables_;
    std::function<V(const Node&)> of_shade_;
    std::vector<V> values_;
};

}  // namespace juliascope
