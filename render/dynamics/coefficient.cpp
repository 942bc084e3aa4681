#include "render/dynamics/coefficient.h"

#include <algorithm>

namespace juliascope {
namespace {

constexpr long no_exponent = -(1L << 28);

long binary_exponent(const BigPoint& z) {
    const auto of = [](const BigFloat& x) -> long {
        return mpfr_regular_p(x.get()) != 0 ? mpfr_get_exp(x.get()) : no_exponent;
    };
    return std::max(of(z.re), of(z.im));
}

}  // namespace

// A number that lies within 2^error of the true one.
struct Coefficient::Inexact {
    explicit Inexact(BigPoint its_value, long its_error = no_exponent)
        : value(std::move(its_value)),
          exponent(binary_exponent(value)),
          error(std::max(its_error, exponent - Coefficient::bits) + 1) {}

    [[nodiscard]] bool may_be_zero() const { return exponent < error + 8; }

    [[nodiscard]] Inexact combined(Term term, const Inexact& other) const {
        if (term == Term::multiply) {
            return Inexact(value * other.value,
                           std::max(error + other.exponent, other.error + exponent));
        }
        if (term == Term::divide) {
            if (other.may_be_zero()) throw DigitsLost();
            return Inexact(
                value / other.value,
                std::max(error, other.error + exponent - other.exponent) - other.exponent);
        }
        Inexact sum(term == Term::add ? value + other.value : value - other.value,
                    std::max(error, other.error));
        const long larger = std::max(exponent, other.exponent);
        if (larger > no_exponent && sum.may_be_zero() && sum.error > larger - 100)
            throw DigitsLost();
        return sum;
    }

    BigPoint value;
    long exponent;
    long error;
};

struct Coefficient::Node {
    [[nodiscard]] const Inexact& at(std::size_t sample) const {
        return values[values.size() > 1 ? sample : 0];
    }

    std::vector<Inexact> values;  // Just one for a constant.
    // The variable, if this is made from it by arithmetic alone.
    std::shared_ptr<const std::vector<Inexact>> c{};
    Term term = Term::number;
    std::array<Coefficient, 2> operands{};
    mutable std::optional<Tree> tree{};
};

Coefficient::Coefficient(const BigPoint& constant) {
    if (!constant.is_zero())
        node_ = std::make_shared<const Node>(Node{{Inexact(constant.with_bits(bits))}});
}

Coefficient Coefficient::variable(std::complex<double> first, std::complex<double> step) {
    std::vector<Inexact> values;
    for (BigPoint c = big_point(first, bits); values.size() < samples; c = c + big_point(step))
        values.emplace_back(c);
    Coefficient result;
    result.node_ = std::make_shared<const Node>(Node{
        values, std::make_shared<const std::vector<Inexact>>(values), Term::c, {}, Tree(Term::c)});
    return result;
}

Coefficient Coefficient::function(Tree tree, const Samples& values) {
    Node node{{}, nullptr, tree->term, {}, std::move(tree)};
    // The functions lose more digits than arithmetic does.
    for (const BigPoint& value : values)
        node.values.emplace_back(value.with_bits(bits), binary_exponent(value) - bits + 64);
    Coefficient result;
    result.node_ = std::make_shared<const Node>(std::move(node));
    return result;
}

bool Coefficient::is_constant() const {
    return !node_ || node_->values.size() == 1;
}

BigPoint Coefficient::at(std::size_t sample) const {
    return node_ ? node_->at(sample).value : BigPoint{};
}

Coefficient Coefficient::fixed_at(std::size_t sample) const {
    if (is_constant()) return *this;
    Coefficient result;
    if (!node_->at(sample).may_be_zero())
        result.node_ = std::make_shared<const Node>(Node{{node_->at(sample)}});
    return result;
}

std::complex<double> Coefficient::value() const {
    return node_ ? nearest_double(node_->at(0).value) : 0;
}

double Coefficient::log2() const {
    return node_ ? node_->at(0).value.log2() : -HUGE_VAL;
}

// If the three samples lie on a line, the tree is just a + b c, whatever large terms cancelled in
// building the coefficient.
// NOLINTNEXTLINE(misc-no-recursion): the limit on a polynomial's degree bounds the depth.
Tree Coefficient::tree() const {
    if (!node_) return 0;
    const Node& node = *node_;
    if (node.tree) return *node.tree;
    const auto constant = [](const Inexact& number) {
        const Inexact one(big_point(1, bits));
        if (number.combined(Term::subtract, one).may_be_zero()) return Tree(1);
        return number.may_be_zero() ? Tree(0) : Tree(number.value);
    };
    if (is_constant()) return *(node.tree = constant(node.at(0)));

    const Inexact rise = node.at(1).combined(Term::subtract, node.at(0));
    const Inexact next_rise = node.at(2).combined(Term::subtract, node.at(1));
    if (node.c && next_rise.combined(Term::subtract, rise).may_be_zero()) {
        const std::vector<Inexact>& c = *node.c;
        const Inexact slope = rise.combined(Term::divide, c[1].combined(Term::subtract, c[0]));
        const Inexact rest =
            node.at(0).combined(Term::subtract, slope.combined(Term::multiply, c[0]));
        return *(node.tree = constant(slope) * Tree(Term::c) + constant(rest));
    }
    return *(node.tree = Tree(node.term, {node.operands[0].tree(), node.operands[1].tree()}));
}

Coefficient Coefficient::combined(Term term, const Coefficient& other) const {
    const Node& a = *node_;
    const Node& b = *other.node_;
    Node node;
    for (std::size_t i = 0; i < std::max(a.values.size(), b.values.size()); ++i)
        node.values.push_back(a.at(i).combined(term, b.at(i)));
    if (std::ranges::all_of(node.values, &Inexact::may_be_zero)) return {};

    if (node.values.size() > 1) {
        const bool arithmetic = (a.c || is_constant()) && (b.c || other.is_constant());
        const auto like_first = [&](std::size_t i) {
            return node.values[i].exponent - node.values[0].exponent <= 1 &&
                   node.values[i].combined(Term::subtract, node.values[0]).may_be_zero();
        };
        if (!is_constant() && !other.is_constant() && like_first(1) && like_first(2)) {
            node.values.erase(node.values.begin() + 1, node.values.end());
        } else {
            node = {std::move(node.values),
                    !arithmetic ? nullptr
                    : a.c       ? a.c
                                : b.c,
                    term,
                    {*this, other}};
        }
    }
    Coefficient result;
    result.node_ = std::make_shared<const Node>(std::move(node));
    return result;
}

Coefficient Coefficient::operator+(const Coefficient& other) const {
    return is_zero() ? other : other.is_zero() ? *this : combined(Term::add, other);
}

Coefficient Coefficient::operator-(const Coefficient& other) const {
    if (other.is_zero()) return *this;
    return is_zero() ? other.combined(Term::multiply, -1) : combined(Term::subtract, other);
}

Coefficient Coefficient::operator*(const Coefficient& other) const {
    return is_zero() || other.is_zero() ? Coefficient() : combined(Term::multiply, other);
}

Coefficient Coefficient::operator/(const Coefficient& other) const {
    if (other.is_zero()) throw DigitsLost();
    return is_zero() ? *this : combined(Term::divide, other);
}

}  // namespace juliascope
