#include "render/formula/translate.h"

#include <stdexcept>

namespace juliascope {
namespace {

using Node = Expression::Node;

// V is Value, or Dual.
template <typename V>
class Translator {
public:
    Translator(const Typed& typed, const std::array<V, 4>& variables)
        : typed_(typed), variables_(variables) {}

    std::vector<V> all(bool jitter) {
        for (const Node& node : typed_.expression.nodes) {
            const std::optional<BigPoint>& known = typed_.constants[values_.size()];
            values_.push_back(known ? number(*known, typed_.is_adjustable(values_.size()))
                                    : value_of(node));
            if constexpr (std::is_same_v<V, Value>) {
                if (jitter && !known) values_.back() = moved(values_.back());
            }
        }
        return values_;
    }

private:
    static Value plain(Value value) { return value; }
    static Value plain(Dual dual) { return dual.value; }

    static V constant(Value value) {
        if constexpr (std::is_same_v<V, Value>) {
            return value;
        } else {
            return steady(value);
        }
    }

    [[nodiscard]] V number(double re, double im = 0) const {
        return constant(constant_in_graph_of(plain(variables_[0]), re, im));
    }

    [[nodiscard]] V number(const BigPoint& value, bool adjustable) const {
        const double re = value.re.to_double();
        const double im = value.im.to_double();
        return adjustable ? constant(parameter_in_graph_of(plain(variables_[0]), re, im))
                          : number(re, im);
    }

    // Jitters a value. Each node has its own direction, or the moves would cancel as values do.
    [[nodiscard]] V moved(Value value) const {
        const auto angle = static_cast<double>(values_.size());
        const V shift = value * number(0x1p-51 * std::cos(angle),
                                       value.im.is(0) ? 0 : 0x1p-51 * std::sin(angle));
        return {value.re + shift.re, value.im + shift.im};
    }

    [[nodiscard]] V operand(const Node& node, std::size_t which) const {
        return values_[node.operands.at(which)];
    }

    [[nodiscard]] V chosen(const Node& comparison, V yes, V no) const {
        if (comparison.term == Term::at_least) std::swap(yes, no);
        return if_less(operand(comparison, 0), operand(comparison, 1), yes, no);
    }

    [[nodiscard]] V value_of(const Node& node) const {
        if (node.term <= Term::k) return variables_.at(static_cast<std::size_t>(node.term));
        const V a = operand(node, 0);
        const V b = operand(node, 1);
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
            case Term::octave: return constant(octave_of(plain(a), plain(b).re.is(1)));
            default: throw std::logic_error("a term has no value");
        }
    }

    const Typed& typed_;
    std::array<V, 4> variables_;
    std::vector<V> values_;
};

}  // namespace

VariableValues inputs_of(GraphBuilder& builder) {
    return {Value{builder.input(z_re), builder.input(z_im)},
            {builder.input(prev_re), builder.input(prev_im)},
            {builder.input(c_re), builder.input(c_im)},
            {builder.input(k_re), builder.input(k_im)}};
}

std::vector<Value> translate(const Typed& typed, const VariableValues& variables, bool jitter) {
    return Translator(typed, variables).all(jitter);
}

Dual translate(const Typed& typed, const std::array<Dual, 4>& variables) {
    return Translator(typed, variables).all(false).back();
}

}  // namespace juliascope
