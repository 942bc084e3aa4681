// A value of a formula, split into the reference orbit's value and a pixel's offset from it.
// Arithmetic on these builds two graphs at once: one that the host works out in big numbers, and
// one for the pixel, which reads the first one's rounded results from a table.
//
// Capitals are the reference and small letters the offset. The offset is kept as a polynomial, such
// as 3Z²·d + 3Z·d² + d³ for z³. Its coefficients are added up in big numbers. That matters beside a
// critical point, where they nearly cancel: in z³ - 0.4z, the pixel multiplies d by 3Z² - 0.4.
#pragma once

#include <map>

#include "render/formula/dual.h"
#include "render/formula/exact_functions.h"

namespace juliascope {

// Where the formula changes from one rule to another: where `reference` + `offset` is 0.
struct Edge {
    Real reference;
    Real offset;
    bool may_jump;  // If not, the formula only folds there, as abs does.
};

// What the values of one translation share.
class OffsetContext {
public:
    // A polynomial's variable: a pixel's d or dc, or what a function makes of them.
    struct Atom {
        Dual value;
        int order;  // It shrinks as this power of d.
    };

    // With `all_vary`, even what is the same at each step of an orbit is read from the row.
    OffsetContext(GraphBuilder& builder, bool all_vary) : builder_(builder), all_vary_(all_vary) {}

    // An exact value as a pixel gets it. The node's value is the exact node's index.
    Real rounded(Exact value);
    Dual rounded(ExactValue value) { return steady({rounded(value.re), rounded(value.im)}); }
    Dual number(double value) { return steady(real_value(builder_.constant(value))); }

    std::size_t atom_for(const Dual& value, int order);

    std::vector<Atom> atoms;
    std::vector<Edge> edges;

private:
    GraphBuilder& builder_;
    bool all_vary_;
};

// A coefficient for each product of atoms, whose numbers are in rising order.
using Terms = std::map<std::vector<std::size_t>, ExactValue>;

struct Perturbed {
    // A value that is the same for all pixels.
    static Perturbed steady(OffsetContext& context, ExactValue reference);
    // One whose offset is a new atom.
    static Perturbed variable(OffsetContext& context, ExactValue reference, const Dual& offset);

    [[nodiscard]] bool is_steady() const { return terms.empty(); }
    // Whether `terms` holds for any offset, as it does for a polynomial.
    [[nodiscard]] bool is_tame() const { return far.is(0); }
    // `if_near` where `terms` holds.
    [[nodiscard]] Dual near_or(const Dual& if_near, const Dual& if_far) const;

    OffsetContext* context = nullptr;
    ExactValue reference;
    Terms terms;
    // Above 0 for a pixel that is too far from the reference for some function's series.
    Real far;
    Dual offset;
    // The pixel's own value. It keeps its digits even where it is far smaller than the reference.
    Dual value;
};

// For the files that define the operations.
namespace perturbed {

// |re| + |im|.
Real size_of(const Dual& z);
Dual if_less(Real a, Real b, const Dual& then, const Dual& otherwise);

void add_terms(Terms& sum, const Terms& more, ExactValue factor);
Terms product_of_terms(OffsetContext& context, Terms a, Terms b);
// A value whose offset is `terms` where `far` is 0, and `far_offset` elsewhere. Its `value` is the
// reference plus that.
Perturbed assembled(OffsetContext& context, ExactValue reference, Terms terms, Real far,
                    const Dual& far_offset);

}  // namespace perturbed

Perturbed constant_like(const Perturbed& other, const BigPoint& value, bool adjustable = false);

// In perturbed_arithmetic.cpp.
Perturbed operator-(const Perturbed& a);
Perturbed operator+(const Perturbed& a, const Perturbed& b);
Perturbed operator-(const Perturbed& a, const Perturbed& b);
Perturbed operator*(const Perturbed& a, const Perturbed& b);

// In perturbed_functions.cpp.
Perturbed operator/(const Perturbed& a, const Perturbed& b);
Perturbed whole_power(const Perturbed& z, int exponent);
Perturbed power(const Perturbed& z, const Perturbed& exponent);
Perturbed exp(const Perturbed& z);
Perturbed log(const Perturbed& z);
Perturbed sqrt(const Perturbed& z);
Perturbed sin(const Perturbed& z);
Perturbed cos(const Perturbed& z);
Perturbed tan(const Perturbed& z);
Perturbed sinh(const Perturbed& z);
Perturbed cosh(const Perturbed& z);
Perturbed tanh(const Perturbed& z);
Perturbed sign(const Perturbed& z);

// In perturbed_pieces.cpp. These have no complex derivative, and each gives a new atom.
Perturbed conj(const Perturbed& z);
Perturbed real_part(const Perturbed& z);
Perturbed imaginary_part(const Perturbed& z);
Perturbed abs(const Perturbed& z);
Perturbed floored(const Perturbed& z);
Perturbed if_less(const Perturbed& a, const Perturbed& b, const Perturbed& then,
                  const Perturbed& otherwise);

}  // namespace juliascope
