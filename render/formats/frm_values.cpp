#include "render/formats/frm_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "render/base/error.h"
#include "render/base/text.h"

namespace juliascope {
namespace {

// Makes a log, a sqrt or a power that agrees with Fractint's at 0 and on the branch cut. `b` is the
// exponent.
FrmId with_fractint_cut(FrmGraph& graph, FrmOp op, const FrmValue& a, FrmId b) {
    const bool whole = op == FrmOp::power && graph.is_whole(b);
    const auto conj = [&](FrmId id) { return graph.make(FrmOp::conj, id); };
    // Our cut belongs to the side above. In Fractint, an imaginary part of -0 is below it.
    const bool below = !whole && std::ranges::any_of(a.probes, [](FrmNumber x) {
        return x.real() < 0 && x.imag() == 0 && std::signbit(x.imag());
    });
    const FrmId base = below ? conj(a.id) : a.id;
    const FrmId result = below ? conj(graph.make(op, base, conj(b))) : graph.make(op, base, b);

    // In Fractint, the log of 0 and every power of 0 are 0.
    const bool differs_at_zero = op == FrmOp::log || (whole && graph[b].number.real() <= 0);
    if (!differs_at_zero || std::ranges::count(a.probes, FrmNumber()) == 0) return result;
    return graph.when(graph.make(FrmOp::less, 0, graph.make(FrmOp::abs, a.id)), result, 0);
}

// Fractint defines these by log and sqrt, and so not all have the usual branches.
std::optional<FrmValue> inverse_function(FrmGraph& graph, std::string_view name,
                                         const FrmValue& x) {
    const auto op = [&](FrmOp which, const FrmValue& a, const FrmValue& b = {}) {
        return frm_apply(graph, which, a, b);
    };
    const auto times = [&](FrmNumber factor, const FrmValue& value) {
        return op(FrmOp::multiply, frm_constant(graph, factor), value);
    };
    const FrmValue one = frm_constant(graph, 1);
    const auto square_and_one = [&](FrmOp sign) { return op(sign, op(FrmOp::square, x), one); };
    const auto log_with_root = [&](const FrmValue& term, const FrmValue& square) {
        return op(FrmOp::log, op(FrmOp::add, term, op(FrmOp::sqrt, square)));
    };
    const auto log_of_ratio = [&](const FrmValue& t) {
        const FrmValue above = op(FrmOp::add, one, t);
        return op(FrmOp::log, op(FrmOp::divide, above, op(FrmOp::subtract, one, t)));
    };
    constexpr FrmNumber i(0, 1);
    if (name == "asin") {
        const FrmValue turned = times(i, x);
        return times(-i, log_with_root(turned, op(FrmOp::negate, square_and_one(FrmOp::subtract))));
    }
    if (name == "acos") return times(-i, log_with_root(x, square_and_one(FrmOp::subtract)));
    if (name == "asinh") return log_with_root(x, square_and_one(FrmOp::add));
    if (name == "acosh") return log_with_root(x, square_and_one(FrmOp::subtract));
    if (name == "atan") return times(0.5 * i, log_of_ratio(times(-i, x)));
    if (name == "atanh") return times(0.5, log_of_ratio(x));
    return std::nullopt;
}

// Each rounds both parts.
std::optional<FrmValue> rounding_function(FrmGraph& graph, std::string_view name,
                                          const FrmValue& x) {
    const auto op = [&](FrmOp which, const FrmValue& a, const FrmValue& b = {}) {
        return frm_apply(graph, which, a, b);
    };
    const auto up = [&](const FrmValue& value) {
        return op(FrmOp::subtract, {}, op(FrmOp::floor, op(FrmOp::negate, value)));
    };
    const auto towards_zero = [&](FrmOp which) {
        const FrmValue part = op(which, x);
        const FrmValue negative = op(FrmOp::less, part, {});
        const FrmValue raised = up(part);
        return frm_choice(graph, negative, raised, op(FrmOp::floor, part));
    };
    if (name == "ceil") return up(x);
    if (name == "round")
        return op(FrmOp::floor, op(FrmOp::add, x, frm_constant(graph, {0.5, 0.5})));
    if (name != "trunc") return std::nullopt;
    const FrmValue re = towards_zero(FrmOp::re);
    return op(FrmOp::add, re, op(FrmOp::flip, towards_zero(FrmOp::im)));
}

}  // namespace

FrmValue frm_constant(FrmGraph& graph, FrmNumber number) {
    return {graph.constant(number), {number, number, number, number}};
}

FrmValue frm_apply(FrmGraph& graph, FrmOp op, const FrmValue& a, const FrmValue& b) {
    const bool has_cut = op == FrmOp::power || op == FrmOp::log || op == FrmOp::sqrt;
    const bool varies = !graph.is_constant(a.id) || !graph.is_constant(b.id);
    FrmValue result{has_cut && varies ? with_fractint_cut(graph, op, a, b.id)
                                      : graph.make(op, a.id, b.id)};
    std::ranges::transform(a.probes, b.probes, result.probes.begin(),
                           [&](FrmNumber x, FrmNumber y) { return frm_calculate(op, x, y); });
    return result;
}

FrmValue frm_choice(FrmGraph& graph, const FrmValue& condition, const FrmValue& yes,
                    const FrmValue& no) {
    FrmValue result{graph.when(condition.id, yes.id, no.id)};
    for (std::size_t i = 0; i < result.probes.size(); ++i)
        result.probes[i] = (condition.probes[i].real() != 0 ? yes : no).probes[i];
    return result;
}

FrmValue frm_operator(FrmGraph& graph, std::string_view sign, const FrmValue& a,
                      const FrmValue& b) {
    static const std::map<std::string_view, FrmOp> plain{
        {"+", FrmOp::add},   {"-", FrmOp::subtract}, {"*", FrmOp::multiply}, {"/", FrmOp::divide},
        {"^", FrmOp::power}, {"<", FrmOp::less},     {">=", FrmOp::at_least}};
    if (plain.contains(sign)) return frm_apply(graph, plain.at(sign), a, b);
    if (sign == ">") return frm_apply(graph, FrmOp::less, b, a);
    if (sign == "<=") return frm_apply(graph, FrmOp::at_least, b, a);

    const FrmValue yes = frm_constant(graph, 1);
    const FrmValue no;
    if (sign == "&&") return frm_choice(graph, a, frm_choice(graph, b, yes, no), no);
    if (sign == "||") return frm_choice(graph, a, yes, frm_choice(graph, b, yes, no));
    const FrmValue gap = frm_apply(graph, FrmOp::subtract, a, b);
    return sign == "==" ? frm_choice(graph, gap, no, yes) : frm_choice(graph, gap, yes, no);
}

FrmValue frm_function(FrmGraph& graph, std::string_view name, const FrmValue& x) {
    static const std::map<std::string_view, FrmOp> plain{
        {"sin", FrmOp::sin},   {"cos", FrmOp::cos},    {"tan", FrmOp::tan},
        {"sinh", FrmOp::sinh}, {"cosh", FrmOp::cosh},  {"tanh", FrmOp::tanh},
        {"exp", FrmOp::exp},   {"log", FrmOp::log},    {"sqrt", FrmOp::sqrt},
        {"conj", FrmOp::conj}, {"cabs", FrmOp::abs},   {"abs", FrmOp::abs_of_parts},
        {"real", FrmOp::re},   {"imag", FrmOp::im},    {"sqr", FrmOp::square},
        {"flip", FrmOp::flip}, {"floor", FrmOp::floor}};
    const FrmValue one = frm_constant(graph, 1);
    const auto of_x = [&](FrmOp op) { return frm_apply(graph, op, x); };
    if (plain.contains(name)) return of_x(plain.at(name));
    if (name == "ident") return x;
    if (name == "zero") return {};
    if (name == "one") return one;
    if (name == "recip") return frm_apply(graph, FrmOp::divide, one, x);
    if (name == "cotan") return frm_apply(graph, FrmOp::divide, one, of_x(FrmOp::tan));
    if (name == "cotanh") return frm_apply(graph, FrmOp::divide, one, of_x(FrmOp::tanh));
    if (name == "cosxx") return frm_apply(graph, FrmOp::conj, of_x(FrmOp::cos));
    if (name == "srand") return {graph.variable(FrmOp::unknown, "srand")};
    if (const std::optional<FrmValue> value = inverse_function(graph, name, x)) return *value;
    if (const std::optional<FrmValue> value = rounding_function(graph, name, x)) return *value;
    throw InputError(fmt::format("{} is not one of Fractint's functions.", quote(name)));
}

}  // namespace juliascope
