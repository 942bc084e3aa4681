#include "render/dynamics/rational_map.h"

#include <algorithm>

#include "render/dynamics/dynamics.h"

namespace juliascope {
namespace {

RationalMap constant_map(const Coefficient& value) {
    return {PolynomialInZ({value})};
}

// Keeps a constant bottom at 1, so that a polynomial stays one.
RationalMap quotient_map(const PolynomialInZ& top, const PolynomialInZ& bottom) {
    return bottom.degree() > 0 ? RationalMap{top, bottom} : RationalMap{top / bottom};
}

RationalMap product_map(const RationalMap& a, const RationalMap& b) {
    return quotient_map(a.top * b.top, a.bottom * b.bottom);
}

RationalMap sum_map(const RationalMap& a, const RationalMap& b, bool subtracts) {
    if (a.bottom.degree() == b.bottom.degree() && (a.bottom - b.bottom).degree() < 0)
        return {subtracts ? a.top - b.top : a.top + b.top, a.bottom};
    const PolynomialInZ left = a.top * b.bottom;
    const PolynomialInZ right = b.top * a.bottom;
    return {subtracts ? left - right : left + right, a.bottom * b.bottom};
}

RationalMap power_map(RationalMap base, int exponent) {
    if (exponent < 0) base = quotient_map(base.bottom, base.top);
    RationalMap result = constant_map(1);
    for (int left = std::abs(exponent); left > 0; left /= 2) {
        if (left % 2 == 1) result = product_map(result, base);
        if (left > 1) base = product_map(base, base);
    }
    return result;
}

// A function of constants and of c, from its values at the samples.
Coefficient function_of_c(const Tree& tree, const Expression::Node& node,
                          const std::vector<RationalMap>& earlier) {
    Expression::Node alone = node;
    alone.operands = {0, 1, 2};
    Coefficient::Samples values;
    bool constant = true;
    for (std::size_t sample = 0; sample < (constant ? 1 : values.size()); ++sample) {
        Constants operands;
        for (std::size_t i = 0; i < tree->operands.size(); ++i) {
            const Coefficient operand = earlier[node.operands.at(i)].top[0];
            // Functions take longer the larger their argument is.
            if (operand.log2() > 64) throw DigitsLost();
            constant = constant && operand.is_constant();
            operands.emplace_back(operand.at(sample).with_bits(Coefficient::bits));
        }
        values.at(sample) = constant_value(alone, operands);
        if (!(std::abs(nearest_double(values.at(sample))) < 1e300)) throw DigitsLost();
    }
    return constant ? Coefficient(values[0]) : Coefficient::function(tree, values);
}

// log₂ of the size of the second smallest fixed point, estimated as if no multiplier were near 1.
// If that is large, the picture has nothing to show near 0.
double log_inner_size(const RationalMap& map) {
    const PolynomialInZ fixed = map.fixed();
    const double constant = fixed[0].log2();
    const double linear = std::max(fixed[1].log2(), map.bottom[0].log2());
    double least = HUGE_VAL;
    for (int j = 2; j <= fixed.degree(); ++j) {
        const double own = fixed[j].log2();
        if (own > -HUGE_VAL)
            least = std::min(least, std::max((constant - own) / j, (linear - own) / (j - 1)));
    }
    return std::isfinite(least) ? least : -HUGE_VAL;
}

double log_outer_size(const RationalMap& map) {
    return std::max({map.fixed().log_root_size(), map.bottom.log_root_size(), log_inner_size(map)});
}

// The mean of a polynomial's roots, or else of a map's fixed points and poles.
Coefficient middle_of(const RationalMap& map) {
    Coefficient sum;
    int count = 0;
    for (const PolynomialInZ& part :
         {map.bottom.degree() > 0 ? map.fixed() : map.top, map.bottom}) {
        if (part.degree() < 1) continue;
        sum = sum - part[part.degree() - 1] / part.leading();
        count += part.degree();
    }
    return sum / count;
}

bool is_arithmetic(const Typed& step, const Expression::Node& node) {
    return node.term == Term::power ? step.whole_exponent(node).has_value()
                                    : node.term < Term::less;
}

}  // namespace

bool RationalMap::is_quotient(const Typed& step) {
    return std::ranges::all_of(step.expression.nodes, [&](const Expression::Node& node) {
        return node.term != Term::prev &&
               ((node.uses & variables(Term::z)) == 0 || is_arithmetic(step, node));
    });
}

std::optional<RationalMap> RationalMap::of(const Typed& step, const Coefficient& c,
                                           const Coefficient& k) {
    if (!is_quotient(step)) return std::nullopt;
    const std::vector<Tree> trees = Tree::of_nodes(step);
    std::vector<RationalMap> maps;
    const auto map_of = [&](const Expression::Node& node) -> RationalMap {
        if (const std::optional<BigPoint>& known = step.constants[maps.size()])
            return constant_map(Coefficient(*known));
        if (node.term == Term::z) return {PolynomialInZ::z()};
        if (node.term <= Term::k) return constant_map(node.term == Term::c ? c : k);
        if (!is_arithmetic(step, node))
            return constant_map(function_of_c(trees[maps.size()], node, maps));
        const RationalMap& a = maps[node.operands[0]];
        const RationalMap& b = maps[node.operands[1]];
        switch (node.term) {
            case Term::add: return sum_map(a, b, false);
            case Term::subtract: return sum_map(a, b, true);
            case Term::multiply: return product_map(a, b);
            case Term::divide: return quotient_map(a.top * b.bottom, a.bottom * b.top);
            case Term::negate: return {PolynomialInZ() - a.top, a.bottom};
            default: return power_map(a, step.whole_exponent(node).value_or(0));
        }
    };
    for (const Expression::Node& node : step.expression.nodes) {
        // Common factors are cancelled only in the end, so a part may have a higher degree.
        const int exponent = node.term == Term::power ? step.whole_exponent(node).value_or(0) : 0;
        if (exponent != 0 && std::abs(exponent) * maps[node.operands[0]].degree() > highest_degree)
            return std::nullopt;
        maps.push_back(map_of(node));
        if (maps.back().degree() > highest_degree) return std::nullopt;
    }
    return maps.back();
}

RationalMap RationalMap::reduced() const {
    if (bottom.degree() == 0) return *this;
    const PolynomialInZ divisor = top.shared_with(bottom) * bottom.leading();
    return {top / divisor, bottom / divisor};
}

Coordinates RationalMap::natural_coordinates() const {
    const RationalMap sample{top.fixed_at(0), bottom.fixed_at(0)};
    const bool c_varies = top.depends_on_c() || bottom.depends_on_c();
    const int m = degree_at_infinity();
    // At this scale a polynomial is monic. Its set is no smaller, and only dust is much larger.
    const double log_monic = m > 1 ? -leading().log2() / (m - 1) : -HUGE_VAL;

    const Coefficient middle = middle_of(*this);
    Coordinates coordinates{plain(middle.value())};
    RationalMap centred = sample.in_coordinates(coordinates);
    const bool only_dust_is_larger =
        c_varies && m > 1 && middle.is_constant() && leading().is_constant();
    const double octaves_away =
        middle.log2() - (only_dust_is_larger ? log_monic : log_outer_size(centred));
    // Multiplied out about 0, a polynomial loses that many bits for each degree.
    const bool is_far = octaves_away > 6 || (octaves_away > 1 && octaves_away * degree() > 14);
    if (!is_far) {
        coordinates = {};
        centred = sample;
    }

    const double outer = log_outer_size(centred);
    const double inner = log_inner_size(centred);
    const double ordinary = c_varies ? 8 : 5;
    double log_scale = outer < 0 ? outer : std::max(inner, 0.0);
    if (m > 1 && (outer < 0 || outer < inner + 4)) log_scale = log_monic;
    if (std::isfinite(log_scale) && (std::abs(log_scale) > ordinary || !coordinates.is_identity()))
        coordinates.scale = std::exp2(std::clamp(log_scale, -300.0, 300.0));
    return coordinates;
}

RationalMap RationalMap::in_coordinates(const Coordinates& coordinates) const {
    if (coordinates.is_identity()) return *this;
    const Coefficient center(big_point({coordinates.center.re, coordinates.center.im}));
    const PolynomialInZ below = bottom.in_terms_of(center, coordinates.scale);
    return {(top.in_terms_of(center, coordinates.scale) - below * center) *
                (Coefficient(1) / coordinates.scale),
            below};
}

}  // namespace juliascope
