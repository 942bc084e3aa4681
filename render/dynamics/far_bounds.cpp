#include "render/dynamics/far_bounds.h"

#include <algorithm>

namespace juliascope {
namespace {

// A relative error far above that of any one complex operation, even in float.
constexpr double slack = 1e-6;

std::size_t unsigned_source(Real x) {
    while (x.node().op == Op::negate || x.node().op == Op::abs) x = x.operand(0);
    return x.index;
}

FarBound sum(FarBound a, FarBound b, double radius) {
    if (a.degree < b.degree) std::swap(a, b);
    const double rest = b.most * std::pow(radius, b.degree - a.degree);
    const double least = std::max(a.least - rest, a.degree == b.degree ? b.least - a.most : 0);
    return {a.degree, least, a.most + rest};
}

}  // namespace

FarBounds::FarBounds(Typed step) : step_(std::move(step)) {
    GraphBuilder builder(false);
    for (const Value value : translate(step_, inputs_of(builder))) {
        const std::pair parts{unsigned_source(value.re), unsigned_source(value.im)};
        as_large_as_z_.push_back(std::min(parts.first, parts.second) == z_re &&
                                 std::max(parts.first, parts.second) == z_im);
    }
}

std::optional<FarBound> FarBounds::beyond(double radius, ParameterSizes sizes) const {
    std::vector<FarBound> bounds;
    const auto bound_of = [&](const Expression::Node& node) -> std::optional<FarBound> {
        if (as_large_as_z_[bounds.size()]) return FarBound{1, 1, 1};
        if (const std::optional<BigPoint>& known = step_.constants[bounds.size()]) {
            const double size = std::hypot(known->re.to_double(), known->im.to_double());
            return FarBound{0, size, size};
        }
        if (node.term == Term::c) return FarBound{0, sizes.least_c, sizes.most_c};
        if (node.term == Term::k) return FarBound{0, sizes.k, sizes.k};
        if (node.term == Term::prev) return std::nullopt;

        const FarBound a = bounds[node.operands[0]];
        const FarBound b = bounds[node.operands[1]];
        switch (node.term) {
            case Term::add:
            case Term::subtract: return sum(a, b, radius);
            case Term::multiply:
                return FarBound{a.degree + b.degree, a.least * b.least, a.most * b.most};
            case Term::divide:
                if (b.degree > 0) return std::nullopt;
                return FarBound{a.degree, a.least / b.most, a.most / b.least};
            case Term::power: {
                const double n = step_.whole_exponent(node).value_or(0);
                if (n < 1) return std::nullopt;
                return FarBound{n * a.degree, std::pow(a.least * (1 - slack), n),
                                std::pow(a.most * (1 + slack), n)};
            }
            case Term::negate:
            case Term::conj:
            case Term::abs: return a;
            case Term::re:
            case Term::im: return FarBound{a.degree, 0, a.most};
            default: return std::nullopt;
        }
    };

    for (const Expression::Node& node : step_.expression.nodes) {
        const std::optional<FarBound> bound = bound_of(node);
        // A factor that could vanish or overflow in float is not reasoned about.
        if (!bound || !(bound->most < 1e18)) return std::nullopt;
        const double least = bound->least - slack * bound->most;
        bounds.push_back({bound->degree, least > 1e-18 ? least : 0, bound->most * (1 + slack)});
    }
    return bounds.back();
}

}  // namespace juliascope
