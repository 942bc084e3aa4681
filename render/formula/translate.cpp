#include "render/formula/translate.h"

#include <stdexcept>

namespace juliascope {
namespace {

using Node = Expression::Node;

class Translator {
public:
    Translator(const Typed& typed, const VariableValues& variables)
        : typed_(typed), variables_(variables) {}

    std::vector<Value> all(bool jitter) {
        for (const Node& node : typed_.expression.nodes) {
            const std::optional<Constant>& known = typed_.constants[values_.size()];
            values_.push_back(known ? number(known->re.to_double(), known->im.to_double())
                                    : value_of(node));
            if (jitter && !known) values_.back() = moved(values_.back());
        }
        return values_;
    }

private:
    [[nodiscard]] Value number(double re, double im = 0) const {
        return {variables_[0].re.constant(re), variables_[0].re.constant(im)};
    }

    // Each node goes its own way, or the moves would cancel where the values do.
    [[nodiscard]] Value moved(Value value) const {
        const auto angle = static_cast<double>(values_.size());
        const Value shift = value * number(0x1p-51 * std::cos(angle),
                                           value.im.is(0) ? 0 : 0x1p-51 * std::sin(angle));
        return {value.re + shift.re, value.im + shift.im};
    }

    [[nodiscard]] Value operand(const Node& node, std::size_t which) const {
        return values_[node.operands.at(which)];
    }

    [[nodiscard]] Value chosen(const Node& comparison, Value yes, Value no) const {
        if (comparison.term == Term::at_least) std::swap(yes, no);
        const Real left = operand(comparison, 0).re;
        const Real right = operand(comparison, 1).re;
        return {if_less(left, right, yes.re, no.re), if_less(left, right, yes.im, no.im)};
    }

    [[nodiscard]] Value value_of(const Node& node) const {
        if (node.term <= Term::k) return variables_.at(static_cast<std::size_t>(node.term));
        const Value a = operand(node, 0);
        const Value b = operand(node, 1);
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
            case Term::conj: return {a.re, -a.im};
            case Term::abs: return real_value(modulus(a));
            case Term::re: return real_value(a.re);
            case Term::im: return real_value(a.im);
            case Term::sign: return sign(a);
            case Term::newton: return variables_[0] - a / slope(node.operands[0]);
            default: throw std::logic_error("a constant has no value");
        }
    }

    // The derivative in z, by the rules of calculus.
    // NOLINTBEGIN(misc-no-recursion): the parser limits the size of the tree.
    [[nodiscard]] Value slope(std::size_t index) const {
        const Node& node = typed_.expression.nodes[index];
        if ((node.uses & variables(Term::z)) == 0) return number(0);
        if (node.term == Term::z) return number(1);

        const Value result = values_[index];
        const Value a = operand(node, 0);
        const Value b = operand(node, 1);
        const Value da = slope(node.operands[0]);
        const auto db = [&] { return slope(node.operands[1]); };
        switch (node.term) {
            case Term::add: return da + db();
            case Term::subtract: return da - db();
            case Term::multiply: return da * b + a * db();
            case Term::divide: return (da - result * db()) / b;
            case Term::power: {
                const std::optional<int> whole = typed_.whole_exponent(node);
                return whole ? b * whole_power(a, *whole - 1) * da
                             : result * (b * da / a + db() * log(a));
            }
            case Term::negate: return -da;
            case Term::sin: return cos(a) * da;
            case Term::cos: return -sin(a) * da;
            case Term::tan: return (number(1) + result * result) * da;
            case Term::sinh: return cosh(a) * da;
            case Term::cosh: return sinh(a) * da;
            case Term::tanh: return (number(1) - result * result) * da;
            case Term::exp: return result * da;
            case Term::log: return da / a;
            case Term::sqrt: return da / (result + result);
            default: throw std::logic_error("the parser let through what has no derivative");
        }
    }
    // NOLINTEND(misc-no-recursion)

    const Typed& typed_;
    VariableValues variables_;
    std::vector<Value> values_;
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

}  // namespace juliascope
