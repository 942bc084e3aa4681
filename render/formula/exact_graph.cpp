#include "render/formula/exact_graph.h"

namespace juliascope {
namespace {

// The product of two such whole numbers is exact in double.
constexpr double most_whole = 0x1p26;

std::size_t operands_of(ExactOp op) {
    return op < ExactOp::negate ? 0 : op < ExactOp::add ? 1 : op < ExactOp::select ? 2 : 4;
}

bool is_whole(Exact a) {
    return a.node().op == ExactOp::whole;
}

bool has_minus(Exact a) {
    return a.node().op == ExactOp::negate || (is_whole(a) && a.node().value < 0);
}

// MPFR would need as many digits of π as a huge angle has. It counts as 0, as it does in a Graph.
void of_angle(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t), mpfr_ptr result,
              mpfr_srcptr angle) {
    constexpr long most_exponent = 50;
    if (mpfr_regular_p(angle) != 0 && mpfr_get_exp(angle) > most_exponent) {
        mpfr_set_zero(result, 1);
        angle = result;
    }
    function(result, angle, MPFR_RNDN);
}

}  // namespace

const Exact::Node& Exact::node() const {
    return graph->nodes()[index];
}

Exact Exact::constant(double value) const {
    return graph->constant(BigFloat(value));
}

Exact ExactGraph::new_input(bool varies) {
    nodes_.push_back({.varies = varies});
    return {this, nodes_.size() - 1};
}

Exact ExactGraph::constant(const BigFloat& value) {
    if (mpfr_integer_p(value.get()) != 0 && std::abs(value.to_double()) <= most_whole)
        return shared({ExactOp::whole, {}, value.to_double() + 0.0});
    const auto known = std::ranges::find_if(numbers_, [&](const BigFloat& number) {
        return mpfr_equal_p(number.get(), value.get()) != 0;
    });
    const auto place = static_cast<double>(known - numbers_.begin());
    if (known == numbers_.end()) numbers_.push_back(value);
    return shared({ExactOp::number, {}, place});
}

Exact ExactGraph::make(ExactOp op, std::initializer_list<Exact> operands) {
    Exact::Node node{op};
    for (std::size_t i = 0; const Exact operand : operands) {
        node.operands.at(i++) = operand.index;
        node.varies = node.varies || operand.node().varies;
    }
    return shared(node);
}

Exact ExactGraph::shared(const Exact::Node& node) {
    const auto [place, added] =
        known_.try_emplace({node.op, node.operands, node.value}, nodes_.size());
    if (added) nodes_.push_back(node);
    return {this, place->second};
}

// As in a Graph, a minus sign is passed outwards and a part that is known to be 0 drops out.

Exact operator-(Exact a) {
    if (is_whole(a)) return a.constant(-a.node().value);
    return has_minus(a) ? a.operand(0) : a.graph->make(ExactOp::negate, {a});
}

// NOLINTBEGIN(misc-no-recursion): each call takes a minus sign away, or moves one to the right.
Exact operator+(Exact a, Exact b) {
    if (a.is(0) || b.is(0)) return a.is(0) ? b : a;
    if (is_whole(a) && is_whole(b)) return a.constant(a.node().value + b.node().value);
    if (has_minus(a)) return has_minus(b) ? -(-a + -b) : b + a;
    if (has_minus(b)) return a == -b ? a.constant(0) : a.graph->make(ExactOp::subtract, {a, -b});
    return a.graph->make(ExactOp::add, {a.index < b.index ? a : b, a.index < b.index ? b : a});
}

Exact operator-(Exact a, Exact b) {
    return a + -b;
}

Exact operator*(Exact a, Exact b) {
    if (a.is(0) || b.is(1)) return a;
    if (b.is(0) || a.is(1)) return b;
    if (is_whole(a) && is_whole(b)) return a.constant(a.node().value * b.node().value);
    if (has_minus(a)) return -(-a * b);
    if (has_minus(b)) return -(a * -b);
    if (a.is(2) || b.is(2)) return a.is(2) ? b + b : a + a;
    return a.graph->make(ExactOp::multiply, {a.index < b.index ? a : b, a.index < b.index ? b : a});
}
// NOLINTEND(misc-no-recursion)

Exact operator/(Exact a, Exact b) {
    return a.is(0) || b.is(1) ? a : a.graph->make(ExactOp::divide, {a, b});
}

Exact applied(ExactOp function, Exact a) {
    const bool is_even =
        function == ExactOp::abs || function == ExactOp::cos || function == ExactOp::cosh;
    if (a.is(0) && function != ExactOp::log) {
        return a.constant(function == ExactOp::exp || (is_even && function != ExactOp::abs) ? 1
                                                                                            : 0);
    }
    return a.graph->make(function, {is_even && has_minus(a) ? -a : a});
}

Exact if_less(Exact a, Exact b, Exact then, Exact otherwise) {
    if (is_whole(a) && is_whole(b)) return a.node().value < b.node().value ? then : otherwise;
    return then == otherwise ? then : a.graph->make(ExactOp::select, {a, b, then, otherwise});
}

ExactEvaluator::ExactEvaluator(const ExactGraph& graph, std::span<const Exact> outputs, long bits)
    : graph_(graph) {
    const std::vector<Exact::Node>& nodes = graph.nodes();
    std::vector<bool> needed(nodes.size());
    for (const Exact output : outputs) needed[output.index] = true;
    for (std::size_t i = nodes.size(); i-- > 0;) {
        for (std::size_t k = 0; needed[i] && k < operands_of(nodes[i].op); ++k)
            needed[nodes[i].operands.at(k)] = true;
    }
    values_.reserve(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const Exact::Node& node = nodes[i];
        const bool is_long = node.op == ExactOp::input || (needed[i] && node.op != ExactOp::whole);
        values_.emplace_back(node.value, is_long ? bits : 64);
        if (node.op == ExactOp::number)
            mpfr_set(values_[i].get(), graph.number(node).get(), MPFR_RNDN);
        if (needed[i] && operands_of(node.op) > 0) (node.varies ? varying_ : steady_).push_back(i);
    }
}

void ExactEvaluator::work_out(const std::vector<std::size_t>& indices) {
    for (const std::size_t index : indices) {
        const Exact::Node& node = graph_.nodes()[index];
        const auto operand = [&](std::size_t k) { return values_[node.operands.at(k)].get(); };
        mpfr_ptr result = values_[index].get();
        mpfr_ptr a = operand(0);
        mpfr_ptr b = operand(1);
        switch (node.op) {
            case ExactOp::negate: mpfr_neg(result, a, MPFR_RNDN); break;
            case ExactOp::abs: mpfr_abs(result, a, MPFR_RNDN); break;
            case ExactOp::floor: mpfr_rint_floor(result, a, MPFR_RNDN); break;
            case ExactOp::sqrt: mpfr_sqrt(result, a, MPFR_RNDN); break;
            case ExactOp::exp: mpfr_exp(result, a, MPFR_RNDN); break;
            case ExactOp::log: mpfr_log(result, a, MPFR_RNDN); break;
            case ExactOp::sin: of_angle(mpfr_sin, result, a); break;
            case ExactOp::cos: of_angle(mpfr_cos, result, a); break;
            case ExactOp::sinh: mpfr_sinh(result, a, MPFR_RNDN); break;
            case ExactOp::cosh: mpfr_cosh(result, a, MPFR_RNDN); break;
            case ExactOp::add: mpfr_add(result, a, b, MPFR_RNDN); break;
            case ExactOp::subtract: mpfr_sub(result, a, b, MPFR_RNDN); break;
            case ExactOp::multiply: mpfr_mul(result, a, b, MPFR_RNDN); break;
            case ExactOp::divide: mpfr_div(result, a, b, MPFR_RNDN); break;
            case ExactOp::angle:
                // The cut belongs to the side above, even for -0.
                mpfr_set(result, a, MPFR_RNDN);
                if (mpfr_zero_p(result) != 0) mpfr_set_zero(result, 1);
                mpfr_atan2(result, result, b, MPFR_RNDN);
                break;
            default: mpfr_set(result, operand(mpfr_less_p(a, b) != 0 ? 2 : 3), MPFR_RNDN);
        }
    }
}

}  // namespace juliascope
