#include "render/dynamics/enclosure.h"

#include <algorithm>

#include "render/dynamics/coefficient.h"

namespace juliascope {
namespace {

using Point = Dynamics::Point;

// All values of center + along·h + across·conj(h) + e, for |h| ≤ 1 and |e| ≤ rest. Here h tells
// where in the first disc an orbit began. Keeping the terms in h apart lets them cancel, as they do
// in a derivative. Plain discs could only grow. A `rest` of NaN means that nothing is known.
struct Enclosure {
    Point center;
    Point along{};
    Point across{};
    double rest = 0;

    [[nodiscard]] double reach() const { return length(along) + length(across) + rest; }
    [[nodiscard]] double size() const { return length(center) + reach(); }
    static double length(Point z) { return std::sqrt(std::norm(z)); }

    [[nodiscard]] Enclosure times(Point factor) const {
        return {center * factor, along * factor, across * factor, rest * length(factor)};
    }
    [[nodiscard]] Enclosure conjugate() const {
        return {std::conj(center), std::conj(across), std::conj(along), rest};
    }
};

constexpr Enclosure unbounded{{}, {}, {}, std::numeric_limits<double>::quiet_NaN()};

class EnclosingStep {
public:
    EnclosingStep(const Typed& step, Complex<double> c, Complex<double> k, bool in_float)
        : step_(step), rounding_(in_float ? 0x1p-21 : 0x1p-49) {
        for (const Expression::Node& node : step.expression.nodes) {
            const std::optional<BigPoint>& known = step.constants[values_.size()];
            const Complex<double> given = node.term == Term::c ? c : k;
            const Point value = known ? nearest_double(*known) : Point(given.re, given.im);
            values_.push_back(rounded_by({value}, std::abs(value)));
            exponents_.push_back(node.term == Term::power && !known ? step.whole_exponent(node)
                                                                    : std::nullopt);
        }
    }

    Enclosure operator()(const Enclosure& z) {
        for (std::size_t i = 0; i < values_.size(); ++i) {
            const Expression::Node& node = step_.expression.nodes[i];
            if (step_.constants[i] || node.term == Term::c || node.term == Term::k) continue;
            values_[i] = node.term == Term::z ? z : value_of(node, exponents_[i]);
            if (!(values_[i].size() < 1e15))
                values_[i] = unbounded;  // Its square must fit a float.
        }
        return values_.back();
    }

private:
    // Allows for eight roundings of numbers as large as `size`, and for underflow.
    [[nodiscard]] Enclosure rounded_by(Enclosure value, double size) const {
        value.rest += rounding_ * size + 1e-36;
        return value;
    }

    [[nodiscard]] Enclosure sum(const Enclosure& a, const Enclosure& b) const {
        return rounded_by(
            {a.center + b.center, a.along + b.along, a.across + b.across, a.rest + b.rest},
            a.size() + b.size());
    }

    [[nodiscard]] Enclosure product(const Enclosure& a, const Enclosure& b) const {
        const Enclosure left = a.times(b.center);
        const Enclosure right = b.times(a.center);
        return rounded_by({left.center, left.along + right.along, left.across + right.across,
                           left.rest + right.rest + a.reach() * b.reach()},
                          a.size() * b.size());
    }

    // Encloses f(a) by Taylor's theorem, given f and f' at the centre. `bend` bounds |f''| on the
    // whole of `a`. The tests hold a graph's functions to 5 units in the last place, and this
    // allows for over a hundred.
    [[nodiscard]] Enclosure mapped(const Enclosure& a, Point value, Point slope,
                                   double bend) const {
        Enclosure result = a.times(slope);
        result.center = value;
        result.rest += bend * a.reach() * a.reach() / 2;
        return rounded_by(result,
                          16 * (result.size() + (std::abs(slope) + bend * a.reach()) * a.size()));
    }

    [[nodiscard]] Enclosure reciprocal(const Enclosure& a) const {
        const double least = std::abs(a.center) - a.reach();
        if (!(least > 0)) return unbounded;
        return mapped(a, 1.0 / a.center, -1.0 / (a.center * a.center), 2 / std::pow(least, 3));
    }

    [[nodiscard]] Enclosure exponential(const Enclosure& a) const {
        const Point value = std::exp(a.center);
        return mapped(a, value, value, std::exp(a.center.real() + a.reach()));
    }

    [[nodiscard]] Enclosure logarithm(const Enclosure& a) const {
        const double from_cut =
            a.center.real() > 0 ? std::abs(a.center) : std::abs(a.center.imag());
        if (!(from_cut > a.reach())) return unbounded;
        return mapped(a, std::log(a.center), 1.0 / a.center,
                      std::pow(std::abs(a.center) - a.reach(), -2));
    }

    [[nodiscard]] Enclosure wave(const Enclosure& a, bool sine) const {
        const Point z = a.center;
        return mapped(a, sine ? std::sin(z) : std::cos(z), sine ? std::cos(z) : -std::sin(z),
                      std::cosh(std::abs(z.imag()) + a.reach()));
    }

    [[nodiscard]] Enclosure tangent(const Enclosure& a) const {
        return product(wave(a, true), reciprocal(wave(a, false)));
    }

    [[nodiscard]] Enclosure raised_to(Enclosure base, int exponent) const {
        if (exponent < 0) base = reciprocal(base);
        Enclosure result{1};
        for (int left = std::abs(exponent); left > 0; left /= 2, base = product(base, base)) {
            if (left % 2 == 1) result = product(result, base);
        }
        return result;
    }

    static Enclosure either(const Enclosure& a, const Enclosure& b) {
        return {a.center, 0, 0, a.reach() + b.reach() + std::abs(a.center - b.center)};
    }

    [[nodiscard]] Enclosure real_part(const Enclosure& a) const {
        return sum(a, a.conjugate()).times(0.5);
    }

    // Where `a` may be 0, only its size is known.
    [[nodiscard]] Enclosure modulus(const Enclosure& a, bool is_real) const {
        if (!(std::abs(a.center) > a.reach()))
            return rounded_by({a.size() / 2, 0, 0, a.size() / 2}, a.size());
        if (is_real) return a.times(a.center.real() > 0 ? 1 : -1);
        return exponential(logarithm(product(a, a.conjugate())).times(0.5));
    }

    [[nodiscard]] Enclosure value_of(const Expression::Node& node, std::optional<int> whole) const {
        constexpr Point i(0, 1);
        const Enclosure& a = values_[node.operands[0]];
        const Enclosure& b = values_[node.operands[1]];
        const Term operand = step_.expression.operand(node, 0).term;
        switch (node.term) {
            case Term::add: return sum(a, b);
            case Term::subtract: return sum(a, b.times(-1));
            case Term::multiply: return product(a, b);
            case Term::divide: return product(a, reciprocal(b));
            case Term::power:
                return whole ? raised_to(a, *whole) : exponential(product(b, logarithm(a)));
            case Term::negate: return a.times(-1);
            case Term::less:
            case Term::at_least: {
                const Enclosure gap = real_part(sum(a, b.times(-1)));
                if (!(std::abs(gap.center) > gap.reach())) return unbounded;
                return {(gap.center.real() < 0) == (node.term == Term::less) ? 1.0 : 0.0};
            }
            case Term::choose:
                return a.rest != 0       ? either(b, values_[node.operands[2]])
                       : a.center != 0.0 ? b
                                         : values_[node.operands[2]];
            case Term::sin: return wave(a, true);
            case Term::cos: return wave(a, false);
            case Term::tan: return tangent(a);
            case Term::sinh: return wave(a.times(i), true).times(-i);
            case Term::cosh: return wave(a.times(i), false);
            case Term::tanh: return tangent(a.times(i)).times(-i);
            case Term::exp: return exponential(a);
            case Term::log: return logarithm(a);
            case Term::sqrt: return exponential(logarithm(a).times(0.5));
            case Term::conj: return a.conjugate();
            case Term::abs: return modulus(a, operand == Term::re || operand == Term::im);
            case Term::re: return real_part(a);
            case Term::im: return real_part(a.times(-i));
            default: return unbounded;
        }
    }

    const Typed& step_;
    double rounding_;
    std::vector<Enclosure> values_;
    std::vector<std::optional<int>> exponents_;
};

}  // namespace

TrappingDisc<double> proved_trap(const ParsedFormula& formula, Complex<double> c, Complex<double> k,
                                 const Dynamics::Cycle& cycle, double radius_squared,
                                 bool in_float) {
    EnclosingStep next(formula.step, c, k, in_float);
    std::optional<EnclosingStep> size;
    if (formula.escape_size) size.emplace(*formula.escape_size, c, k, in_float);
    const auto is_inside = [&](const Enclosure& z) {
        return (size ? (*size)(z).size() : z.size() * z.size()) < 0.99 * radius_squared;
    };
    Complex<double> center = plain(cycle.point);
    if (in_float) center = rounded<double>(rounded<float>(center));
    const Point start(center.re, center.im);
    for (int tries = 0; tries < 30; ++tries) {
        const double radius = std::pow(0.6, tries);
        Enclosure z{start, radius};
        for (int i = 0; i < cycle.period && !std::isnan(z.rest); ++i)
            z = is_inside(z) ? next(z) : unbounded;
        // TrappingDisc::holds rounds too, so it is given a slightly smaller disc.
        if (std::abs(z.center - start) + z.reach() < radius)
            return {center, 0.99 * radius * radius};
    }
    return {};
}

}  // namespace juliascope
