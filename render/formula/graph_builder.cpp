#include "render/formula/graph_builder.h"

#include <algorithm>

namespace juliascope {
namespace {

bool is_negated(Real a) {
    return a.node().op == Op::negate;
}

// `sum` + `more` folded into an fma, if `sum` is a product or a chain of fmas that ends in one.
// NOLINTNEXTLINE(misc-no-recursion): it stops at a depth of 3.
std::optional<Real> folded_into_fma(Real sum, Real more, int depth = 0) {
    const Op op = sum.node().op;
    if (op == Op::multiply) return fma(sum.operand(0), sum.operand(1), more);
    if (depth == 3) return std::nullopt;
    if (op == Op::negate) {
        const std::optional<Real> opposite = folded_into_fma(sum.operand(0), -more, depth + 1);
        return opposite ? std::optional(-*opposite) : std::nullopt;
    }
    if (op != Op::fma && op != Op::fnma) return std::nullopt;
    const std::optional<Real> rest = folded_into_fma(sum.operand(2), more, depth + 1);
    if (!rest) return std::nullopt;
    return fma(op == Op::fma ? sum.operand(0) : -sum.operand(0), sum.operand(1), *rest);
}

}  // namespace

const Graph::Node& Real::node() const {
    return builder->node(index);
}

Real Real::constant(double value) const {
    return builder->constant(value);
}

Real GraphBuilder::constant(double value) {
    return shared({Op::constant, {}, (in_float_ ? static_cast<float>(value) : value) + 0.0});
}

// 0 and 1 are still worth folding away.
Real GraphBuilder::parameter(double value) {
    const double rounded = in_float_ ? static_cast<float>(value) : value;
    return rounded == 0 || rounded == 1 ? constant(value) : shared({Op::parameter, {}, rounded});
}

std::vector<Real> GraphBuilder::loop(const std::vector<Real>& first, int most_rounds,
                                     const Round& round) {
    const Real zero = constant(0);
    const Real one = constant(1);
    std::vector<Real> carried = first;
    carried.push_back(one);  // The round's number, or 0 when the loop is over.
    for (Real& value : carried) {
        nodes_.push_back({Op::carry, {value.index}});
        value.index = nodes_.size() - 1;
    }
    const Real number = carried.back();

    std::vector<Real> next(carried.begin(), carried.end() - 1);
    const Real wanted = if_less(zero, round(next, number), number + one, zero);
    next.push_back(if_less(number, constant(most_rounds), wanted, zero));
    for (std::size_t i = 0; i < next.size(); ++i)
        next[i] = if_less(zero, number, next[i], carried[i]);

    Real last = number;
    for (std::size_t i = 0; i < next.size(); ++i)
        last = make(Op::assign, {carried[i], next[i], last});
    last = make(Op::repeat, {next.back(), number, last});
    next.pop_back();
    for (Real& value : next) value = make(Op::after, {value, last});
    return next;
}

Real GraphBuilder::make(Op op, const std::vector<Real>& operands) {
    Graph::Node made{op};
    std::array<double, 4> values{};
    for (std::size_t i = 0; i < operands.size(); ++i) {
        made.operands.at(i) = operands[i].index;
        values.at(i) = operands[i].node().value;
    }
    if (std::ranges::any_of(operands, [](Real a) { return a.node().op != Op::constant; }))
        return shared(made);

    const auto in = [&]<typename T>(T) {
        return constant(apply(op, T(values[0]), T(values[1]), T(values[2]), T(values[3])));
    };
    return in_float_ ? in(float{}) : in(double{});
}

Real GraphBuilder::shared(const Graph::Node& node) {
    const auto [place, added] = known_.try_emplace(
        {node.op, node.operands, std::bit_cast<std::uint64_t>(node.value)}, nodes_.size());
    if (added) nodes_.push_back(node);
    return {this, place->second};
}

Graph GraphBuilder::finish(const std::vector<Real>& outputs) const {
    std::vector<bool> needed(nodes_.size());
    for (const Real output : outputs) needed[output.index] = true;
    for (std::size_t i = nodes_.size(); i-- > 0;) {
        if (!needed[i]) continue;
        for (const std::size_t operand : nodes_[i].operands) needed[operand] = true;
    }

    Graph graph;
    std::vector<std::size_t> places(nodes_.size());
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        if (!needed[i] && i >= input_count) continue;
        places[i] = graph.nodes.size();
        for (std::size_t& operand : graph.nodes.emplace_back(nodes_[i]).operands)
            operand = places[operand];
    }
    for (const Real output : outputs) graph.outputs.push_back(places[output.index]);
    return graph;
}

// A minus sign is passed outwards, until an operation takes it in at no cost. A part that is known
// to be 0, as the imaginary part of a real number is, drops out.

Real operator-(Real a) {
    return is_negated(a) ? a.operand(0) : a.builder->make(Op::negate, {a});
}

// NOLINTBEGIN(misc-no-recursion): each call takes a minus sign away, or moves one to the right.
Real operator+(Real a, Real b) {
    if (a.is(0) || b.is(0)) return a.is(0) ? b : a;
    if (is_negated(a) && is_negated(b)) return -(-a + -b);
    if (is_negated(a)) return b + a;
    return is_negated(b) ? a.builder->make(Op::subtract, {a, -b})
                         : a.builder->make(Op::add, {a, b});
}

Real operator-(Real a, Real b) {
    return a + -b;
}

Real operator*(Real a, Real b) {
    if (a.is(0) || b.is(1)) return a;
    if (b.is(0) || a.is(1)) return b;
    if (is_negated(a) || a.is(-1)) return -(-a * b);
    if (is_negated(b) || b.is(-1)) return -(a * -b);
    return a.builder->make(Op::multiply, {a.index < b.index ? a : b, a.index < b.index ? b : a});
}

Real operator/(Real a, Real b) {
    return a.is(0) || b.is(1) ? a : a.builder->make(Op::divide, {a, b});
}

Real fma(Real a, Real b, Real c) {
    const auto trivial = [](Real x) { return x.is(0) || x.is(1) || x.is(-1); };
    if (trivial(a) || trivial(b) || c.is(0)) return a * b + c;
    if (is_negated(c)) return -fma(-a, b, -c);
    return a.builder->make(is_negated(a) == is_negated(b) ? Op::fma : Op::fnma,
                           {is_negated(a) ? -a : a, is_negated(b) ? -b : b, c});
}
// NOLINTEND(misc-no-recursion)

Real abs(Real a) {
    return a.builder->make(Op::abs, {is_negated(a) ? -a : a});
}

Real sqrt(Real a) {
    return a.builder->make(Op::sqrt, {a});
}

Real if_less(Real a, Real b, Real then, Real otherwise) {
    if (a.node().op == Op::constant && b.node().op == Op::constant)
        return a.node().value < b.node().value ? then : otherwise;
    return then == otherwise ? then : a.builder->make(Op::select, {a, b, then, otherwise});
}

bool is_never_negative(Real a) {
    std::vector<bool> known;
    for (std::size_t i = 0; i <= a.index; ++i) {
        const Graph::Node& node = a.builder->node(i);
        const auto operand = [&](std::size_t which) -> bool {
            return known[node.operands.at(which)];
        };
        const auto own = [&] {
            switch (node.op) {
                case Op::constant:
                case Op::parameter: return node.value >= 0;
                case Op::abs:
                case Op::sqrt:
                case Op::to_exponent: return true;
                case Op::multiply:
                    return node.operands[0] == node.operands[1] || (operand(0) && operand(1));
                case Op::add:
                case Op::divide: return operand(0) && operand(1);
                case Op::fma: return operand(0) && operand(1) && operand(2);
                case Op::select: return operand(2) && operand(3);
                default: return false;
            }
        };
        known.push_back(own());
    }
    return known.back();
}

Real fused_sum(Real a, Real b) {
    if (a.is(0) || b.is(0)) return a + b;
    if (const std::optional<Real> sum = folded_into_fma(a, b)) return *sum;
    if (const std::optional<Real> sum = folded_into_fma(b, a)) return *sum;
    return a + b;
}

}  // namespace juliascope
