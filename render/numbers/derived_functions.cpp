// C++ may work out the two sides of an operator in either order. At most one side adds nodes here,
// so that every compiler gives the nodes in the same order.
#include "render/numbers/derived_functions.h"

#include <string_view>
#include <vector>

namespace juliascope::derived {
namespace {

Subexpression node_beside(Subexpression other, Term term,
                          const std::vector<std::size_t>& operands = {}) {
    other.index = other.whole->add(term, other.position, operands);
    return other;
}

Subexpression number_beside(Subexpression other, std::string_view digits) {
    const Subexpression number = node_beside(other, Term::number);
    number.whole->nodes[number.index].number = Decimal(digits);
    return number;
}

Subexpression of(Term function, Subexpression z) {
    return node_beside(z, function, {z.index});
}

Subexpression operator-(Subexpression z) {
    return of(Term::negate, z);
}

Subexpression operator+(Subexpression a, Subexpression b) {
    return node_beside(a, Term::add, {a.index, b.index});
}

Subexpression operator-(Subexpression a, Subexpression b) {
    return node_beside(a, Term::subtract, {a.index, b.index});
}

Subexpression operator*(Subexpression a, Subexpression b) {
    return node_beside(a, Term::multiply, {a.index, b.index});
}

Subexpression operator/(Subexpression a, Subexpression b) {
    return node_beside(a, Term::divide, {a.index, b.index});
}

Subexpression one_over(Subexpression z) {
    return number_beside(z, "1") / z;
}

// z + √(z - 1)·√(z + 1), whose logarithm is acosh z. Unlike √(z² - 1), the product of the two roots
// always points the same way as z, so the sum never cancels. Nor can it overflow as z² would.
Subexpression exp_of_acosh(Subexpression z) {
    const Subexpression one = number_beside(z, "1");
    const Subexpression first_root = of(Term::sqrt, z - one);
    return z + first_root * of(Term::sqrt, z + one);
}

// i on and above the real axis, and -i below it.
Subexpression i_on_side_of(Subexpression z) {
    const Subexpression i = node_beside(z, Term::i);
    const Subexpression below =
        node_beside(z, Term::less, {of(Term::im, z).index, number_beside(z, "0").index});
    return node_beside(z, Term::choose, {below.index, (-i).index, i.index});
}

// -i·f(iz), which takes asin to asinh, and atanh to atan.
Subexpression turned(Definition function, Subexpression z) {
    const Subexpression i = node_beside(z, Term::i);
    return -(i * function(i * z));
}

}  // namespace

Subexpression sqr(Subexpression z) {
    return node_beside(z, Term::power, {z.index, number_beside(z, "2").index});
}

Subexpression arg(Subexpression z) {
    return of(Term::im, of(Term::log, z));
}

Subexpression fract(Subexpression z) {
    return z - of(Term::floor, z);
}

Subexpression ceil(Subexpression z) {
    return -of(Term::floor, -z);
}

// Far from the real axis cos and sin overflow, and tan does not. But a constant is exact, and can
// be right on a pole of tan.
Subexpression cot(Subexpression z) {
    if (z.whole->nodes[z.index].uses != 0) return one_over(of(Term::tan, z));
    const Subexpression cosine = of(Term::cos, z);
    return cosine / of(Term::sin, z);
}

Subexpression sec(Subexpression z) {
    return one_over(of(Term::cos, z));
}

Subexpression csc(Subexpression z) {
    return one_over(of(Term::sin, z));
}

Subexpression coth(Subexpression z) {
    const Subexpression i = node_beside(z, Term::i);
    return i * cot(i * z);
}

Subexpression sech(Subexpression z) {
    return one_over(of(Term::cosh, z));
}

Subexpression csch(Subexpression z) {
    return one_over(of(Term::sinh, z));
}

// π/2 - acos z, with the quarter turn made inside the logarithm, where it is exact.
Subexpression asin(Subexpression z) {
    const Subexpression turn = i_on_side_of(z);
    return turn * of(Term::log, -(turn * exp_of_acosh(z)));
}

Subexpression acos(Subexpression z) {
    const Subexpression turn = i_on_side_of(z);
    return -(turn * acosh(z));
}

Subexpression atan(Subexpression z) {
    return turned(atanh, z);
}

Subexpression asinh(Subexpression z) {
    return turned(asin, z);
}

Subexpression acosh(Subexpression z) {
    return of(Term::log, exp_of_acosh(z));
}

// log(q)/2, with q = (1 + z)/(1 - z). For a large z, q is so near the logarithm's cut that rounding
// would pick the side. There log(q) is found as log(-q) ± iπ.
Subexpression atanh(Subexpression z) {
    const Subexpression one = number_beside(z, "1");
    const Subexpression two = number_beside(z, "2");
    const Subexpression is_small = node_beside(z, Term::less, {of(Term::abs, z).index, two.index});
    const auto by_size = [&](Subexpression if_small, Subexpression if_large) {
        return node_beside(z, Term::choose, {is_small.index, if_small.index, if_large.index});
    };
    const Subexpression divisor = one - z;
    const Subexpression q = (one + z) / divisor;
    const Subexpression pi = node_beside(z, Term::pi);
    const Subexpression half_turn = pi * i_on_side_of(z);
    const Subexpression logarithm = of(Term::log, by_size(q, -q));
    return (logarithm + by_size(number_beside(z, "0"), half_turn)) / two;
}

}  // namespace juliascope::derived
