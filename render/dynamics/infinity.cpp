#include "render/dynamics/infinity.h"

#include "render/dynamics/far_bounds.h"

namespace juliascope {
namespace {

constexpr double usual_size = usual_escape_radius * usual_escape_radius;

// Escape is certain where the leading terms of the numerator and the denominator dominate: where
// |z|^j is at least 8^j |a[n-j] / a[n]| for each j. The other terms then add up to less than a
// seventh of the leading one.
struct Dominance {
    Coefficient ratio;
    int power;  // That j.
};

std::vector<Dominance> dominances_of(const RationalMap& map) {
    std::vector<Dominance> all;
    for (const PolynomialInZ* part : {&map.top, &map.bottom}) {
        for (int j = 1; j <= part->degree(); ++j) {
            const Coefficient lower = (*part)[part->degree() - j];
            if (!lower.is_zero()) all.push_back({lower / part->leading(), j});
        }
    }
    // And the leading term itself must stretch: |a z^m| ≥ 8 |z|.
    const int m = map.degree_at_infinity();
    if (m > 1) all.push_back({Coefficient(1) / map.leading(), m - 1});
    return all;
}

double radius_for(double log_ratio, int power) {
    return 8 * std::exp2(log_ratio / power);
}

Tree adjustable_number(double value) {
    return Tree(big_point(value));
}

// Far out, the step is z + b z^(1-q), and each step adds about 1 to u = z^q / (q b). So orbits
// leave slowly, and only in the directions in which u is large and positive.
Infinity parabolic_infinity(const RationalMap& map) {
    const PolynomialInZ fixed = map.fixed();
    const int q = map.bottom.degree() - fixed.degree() + 1;
    const double log_reach = std::max(fixed.log_root_size(), map.bottom.log_root_size());
    const Tree z(Term::z);
    const Tree u = raised(z, q) * (map.bottom.leading() / (fixed.leading() * q)).tree();
    Tree size = raised(most_of(Tree(Term::re, {u}), 0), 2) * (usual_size / (32 * 32));
    if (log_reach > -HUGE_VAL) {
        size = least_of(squared_modulus(z) *
                            adjustable_number(usual_size / std::pow(radius_for(log_reach, 1), 2)),
                        size);
    }
    return {.size = size};
}

}  // namespace

Infinity infinity_of(const RationalMap& map, double most_c, double size_of_k) {
    const int m = map.degree_at_infinity();
    const Coefficient a = map.leading();
    if (m == 1 && (a - 1).is_zero()) return parabolic_infinity(map);
    if (m < 1 || (m == 1 && a.is_constant() && a.log2() < 1e-12)) return {Ending::converge};

    // With m = 1 a step only multiplies by a, so the other terms must be small beside |a| - 1.
    const bool depends_on_c = m == 1 && !a.is_constant();
    const double margin = m == 1 && !depends_on_c ? std::min(1.0, std::abs(a.value()) - 1) : 1;
    const Tree norm = squared_modulus(Tree(Term::z));
    Tree share = adjustable_number(margin * margin / 64);
    if (depends_on_c)
        share = share * raised(least_of(most_of(Tree(Term::abs, {a.tree()}) - 1, 0), 1), 2);

    Infinity result{depends_on_c ? Ending::both : Ending::escape};
    // A factor on |z|², which makes the usual escape circle as wide as this c needs.
    std::optional<Tree> weight;
    if (depends_on_c) weight = share * 64;
    for (const auto& [ratio, power] : dominances_of(map)) {
        if (ratio.is_constant() && !depends_on_c) {
            result.radius = std::max(result.radius, radius_for(ratio.log2(), power) / margin);
            continue;
        }
        // A term that depends on c is tested at each pixel, unless it is small in the whole view.
        const std::optional<FarBound> bound =
            FarBounds(ratio.tree().typed()).beyond(1, {0, most_c, size_of_k});
        if (bound && !depends_on_c &&
            radius_for(std::log2(bound->most), power) / margin < usual_escape_radius)
            continue;
        Tree reach = squared_modulus(ratio.tree());
        if (power > 1) reach = Tree(Term::re, {Tree(Term::power, {reach, 1.0 / power})});
        weight = least_of(weight.value_or(1), share * usual_size / reach);
    }
    // A radius whose square no float can hold becomes a weight too.
    if (result.radius > usual_escape_radius && (weight || result.radius > 1e9)) {
        weight = least_of(adjustable_number(usual_size / std::pow(result.radius, 2)),
                          weight.value_or(1));
        result.radius = usual_escape_radius;
    }
    if (weight) result.size = norm * *weight;
    return result;
}

}  // namespace juliascope
