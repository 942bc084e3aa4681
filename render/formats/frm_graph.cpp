#include "render/formats/frm_graph.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>
#include <stdexcept>

#include "render/base/error.h"

namespace juliascope {
namespace {

constexpr int max_frm_work = 20'000;

// The product and the quotient are written out, since std::complex may give a zero another sign
// than Fractint does.
FrmNumber frm_product(FrmNumber a, FrmNumber b) {
    return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}

FrmNumber frm_quotient(FrmNumber a, FrmNumber b) {
    const double size = std::max(std::abs(b.real()), std::abs(b.imag()));
    const FrmNumber scaled = b / size;  // So that its square cannot overflow.
    return frm_product(a, std::conj(scaled)) / (std::norm(scaled) * size);
}

FrmNumber frm_power(FrmNumber base, FrmNumber exponent) {
    if (base == 0.0) return 0;
    const FrmNumber result = std::exp(frm_product(std::log(base), exponent));
    const bool real = base.imag() == 0 && base.real() > 0 && exponent.imag() == 0;
    // The real function is exact where it can be, as for 10^2.
    return {real ? std::pow(base.real(), exponent.real()) : result.real(), result.imag()};
}

}  // namespace

FrmNumber frm_calculate(FrmOp op, FrmNumber a, FrmNumber b) {
    switch (op) {
        case FrmOp::add: return a + b;
        case FrmOp::subtract: return a - b;
        case FrmOp::multiply: return frm_product(a, b);
        case FrmOp::divide: return frm_quotient(a, b);
        case FrmOp::power: return frm_power(a, b);
        case FrmOp::negate: return -a;
        case FrmOp::less: return a.real() < b.real() ? 1 : 0;
        case FrmOp::at_least: return a.real() >= b.real() ? 1 : 0;
        case FrmOp::sin: return std::sin(a);
        case FrmOp::cos: return std::cos(a);
        case FrmOp::tan: return std::tan(a);
        case FrmOp::sinh: return std::sinh(a);
        case FrmOp::cosh: return std::cosh(a);
        case FrmOp::tanh: return std::tanh(a);
        case FrmOp::exp: return std::exp(a);
        case FrmOp::log: return a == 0.0 ? FrmNumber() : std::log(a);
        case FrmOp::sqrt: return std::sqrt(a);
        case FrmOp::conj: return std::conj(a);
        case FrmOp::abs: return std::abs(a);
        case FrmOp::re: return a.real();
        case FrmOp::im: return a.imag();
        case FrmOp::floor: return {std::floor(a.real()), std::floor(a.imag())};
        case FrmOp::square: return frm_product(a, a);
        case FrmOp::norm: return a.real() * a.real() + a.imag() * a.imag();
        case FrmOp::flip: return {a.imag(), a.real()};
        case FrmOp::abs_of_parts: return {std::abs(a.real()), std::abs(a.imag())};
        default: throw std::logic_error("that is no operation on numbers");
    }
}

void FrmGraph::count_work() {
    if (++work_ > max_frm_work) throw InputError("it is too long to work out.");
}

FrmId FrmGraph::stored(const Node& node) {
    count_work();
    const Key key{node.op, node.operands, std::bit_cast<std::uint64_t>(node.number.real()),
                  std::bit_cast<std::uint64_t>(node.number.imag()), node.name};
    const auto [place, is_new] = ids_.try_emplace(key, nodes_.size());
    if (is_new) nodes_.push_back(node);
    return place->second;
}

FrmId FrmGraph::constant(FrmNumber number) {
    return stored({.number = number, .real = number.imag() == 0});
}

FrmId FrmGraph::variable(FrmOp op, const std::string& name) {
    return stored({.op = op, .name = name, .uses_pixel = op == FrmOp::pixel});
}

bool FrmGraph::is_whole(FrmId id) const {
    return is(id, std::floor(nodes_[id].number.real()));
}

FrmId FrmGraph::plain(FrmOp op, FrmId a, FrmId b, FrmId c) {
    bool real = nodes_[a].real && nodes_[b].real && nodes_[c].real;
    if (op == FrmOp::log || op == FrmOp::sqrt || (op == FrmOp::power && !is_whole(b))) real = false;
    for (const FrmOp always : {FrmOp::abs, FrmOp::re, FrmOp::im, FrmOp::less, FrmOp::at_least})
        real = real || op == always;
    return stored(
        {.op = op,
         .operands = {a, b, c},
         .real = real,
         .uses_pixel = nodes_[a].uses_pixel || nodes_[b].uses_pixel || nodes_[c].uses_pixel});
}

// NOLINTBEGIN(misc-no-recursion): each call goes on to earlier nodes, or to a plainer operation.
FrmId FrmGraph::make(FrmOp op, FrmId a, FrmId b, FrmId c) {
    if (op == FrmOp::choose) return when(a, b, c);
    const Node first = nodes_[a];
    if (is_constant(a) && is_constant(b))
        return constant(frm_calculate(op, first.number, nodes_[b].number));
    const auto times_i = [&](FrmId id) { return product(constant({0, 1}), id); };
    const auto size_of = [&](FrmOp part) { return make(FrmOp::abs, make(part, a)); };

    switch (op) {
        case FrmOp::add: return is(a, 0) ? b : is(b, 0) ? a : plain(op, a, b);
        case FrmOp::subtract:
            return is(a, 0) ? make(FrmOp::negate, b) : is(b, 0) ? a : plain(op, a, b);
        case FrmOp::multiply: return product(a, b);
        case FrmOp::divide: return is(b, 1) ? a : plain(op, a, b);
        case FrmOp::power: return is(b, 0) ? constant(1) : is(b, 1) ? a : plain(op, a, b);
        case FrmOp::negate: return product(constant(-1), a);
        case FrmOp::less:
        case FrmOp::at_least: return comparison(op, a, b);
        case FrmOp::conj: return first.real ? a : first.op == op ? first.operands[0] : plain(op, a);
        case FrmOp::re: return first.real ? a : plain(op, a);
        case FrmOp::im: return first.real ? 0 : plain(op, a);
        case FrmOp::square: return product(a, a);
        case FrmOp::norm: return make(FrmOp::square, make(FrmOp::abs, a));
        case FrmOp::flip: return times_i(make(FrmOp::conj, a));
        case FrmOp::abs_of_parts: {
            const FrmId re = size_of(FrmOp::re);
            return make(FrmOp::add, re, times_i(size_of(FrmOp::im)));
        }
        default: return plain(op, a);
    }
}

// Constant factors are gathered into one, which comes first.
FrmId FrmGraph::product(FrmId a, FrmId b) {
    if (is_constant(b)) std::swap(a, b);
    if (is_constant(b)) return make(FrmOp::multiply, a, b);
    if (is(a, 0)) return 0;
    if (is(a, 1)) return b;
    if (a == b) return plain(FrmOp::power, a, constant(2));
    const Node second = nodes_[b];
    if (second.op == FrmOp::divide && is(second.operands[0], 1))
        return plain(FrmOp::divide, a, second.operands[1]);
    if (is_constant(a) && second.op == FrmOp::multiply && is_constant(second.operands[0]))
        return product(make(FrmOp::multiply, a, second.operands[0]), second.operands[1]);
    return plain(FrmOp::multiply, a, b);
}

// Fractint's |x| < 4 becomes abs(x) < 2.
FrmId FrmGraph::comparison(FrmOp op, FrmId a, FrmId b) {
    if (!is_constant(a) && !is_constant(b)) return plain(op, a, b);
    const bool limit_first = is_constant(a);
    const auto in_order = [&](FrmId value, double limit) {
        return limit_first ? std::pair(constant(limit), value) : std::pair(value, constant(limit));
    };
    FrmId value = limit_first ? b : a;
    double limit = nodes_[limit_first ? a : b].number.real();
    const Node node = nodes_[value];
    if (node.op == FrmOp::power && is(node.operands[1], 2) &&
        nodes_[node.operands[0]].op == FrmOp::abs) {
        value = node.operands[0];
        limit = limit < 0 ? limit : std::sqrt(limit);
    }
    if (limit < 0 && nodes_[value].op == FrmOp::abs) value = 0;  // Any size gives the same answer.
    const auto [left, right] = in_order(value, limit);
    return value == 0 ? make(op, left, right) : plain(op, left, right);
}

FrmId FrmGraph::when(FrmId condition, FrmId yes, FrmId no) {
    count_work();
    const Node node = nodes_[condition];
    if (yes == no) return yes;
    if (is_constant(condition)) return node.number.real() != 0 ? yes : no;
    if (node.op == FrmOp::choose) {
        const FrmId if_true = when(node.operands[1], yes, no);
        return when(node.operands[0], if_true, when(node.operands[2], yes, no));
    }
    if (node.op != FrmOp::less && node.op != FrmOp::at_least)
        condition = make(FrmOp::less, 0, make(FrmOp::abs, make(FrmOp::re, condition)));
    return is(yes, 1) && is(no, 0) ? condition : plain(FrmOp::choose, condition, yes, no);
}
// NOLINTEND(misc-no-recursion)

std::vector<FrmId> FrmGraph::parts_of(FrmId root) const {
    std::set<FrmId> found{root};
    for (std::vector<FrmId> waiting{root}; !waiting.empty();) {
        const Node& node = nodes_[waiting.back()];
        waiting.pop_back();
        for (const FrmId operand : node.operands) {
            if (found.insert(operand).second) waiting.push_back(operand);
        }
    }
    return {found.begin(), found.end()};
}

FrmId FrmGraph::substituted(FrmId root, std::map<FrmId, FrmId> changes) {
    for (const FrmId id : parts_of(root)) {
        count_work();
        if (changes.contains(id)) continue;
        const Node node = nodes_[id];
        std::array<FrmId, 3> operands = node.operands;
        for (FrmId& operand : operands) operand = operand == 0 ? 0 : changes.at(operand);
        changes[id] =
            operands == node.operands ? id : make(node.op, operands[0], operands[1], operands[2]);
    }
    return changes.at(root);
}

}  // namespace juliascope
