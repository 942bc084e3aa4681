// A step that is a quotient of polynomials in z, multiplied out. That makes all spellings alike.
#pragma once

#include "render/dynamics/polynomial_in_z.h"
#include "render/formula/program.h"

namespace juliascope {

struct RationalMap {
    static constexpr int highest_degree = 128;

    // Whether z passes through nothing but arithmetic and whole powers.
    static bool is_quotient(const Typed& step);
    // None for any other step, or for a degree that is too high.
    static std::optional<RationalMap> of(const Typed& step, const Coefficient& c,
                                         const Coefficient& k);

    [[nodiscard]] int degree() const { return std::max(top.degree(), bottom.degree()); }
    // m, where a large z goes to about a·z^m. `leading` is that a.
    [[nodiscard]] int degree_at_infinity() const { return top.degree() - bottom.degree(); }
    [[nodiscard]] Coefficient leading() const { return top.leading() / bottom.leading(); }

    // The polynomials whose roots are the finite fixed points, and the finite critical points.
    [[nodiscard]] PolynomialInZ fixed() const { return top - PolynomialInZ::z() * bottom; }
    [[nodiscard]] PolynomialInZ critical() const {
        return top.derivative() * bottom - top * bottom.derivative();
    }

    // With common factors cancelled, and a monic bottom.
    [[nodiscard]] RationalMap reduced() const;

    // The coordinates in which the Julia set has an ordinary size and place. Most maps keep those
    // of the plane itself.
    [[nodiscard]] Coordinates natural_coordinates() const;
    [[nodiscard]] RationalMap in_coordinates(const Coordinates& coordinates) const;

    [[nodiscard]] Tree tree() const { return top.tree() / bottom.tree(); }

    PolynomialInZ top;
    PolynomialInZ bottom = PolynomialInZ({1});
};

}  // namespace juliascope
