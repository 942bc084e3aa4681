// The part of perturbed.h for quotients and functions. Near the reference, a function's offset is
// its Taylor series. Further away the pixel works out the function itself, and little cancels.
#include "render/formula/real_functions.h"
#include "render/offsets/perturbed.h"

namespace juliascope {
namespace {

// f(A + a) = value + first·a + second·a² + rest.
struct Expansion {
    ExactValue value;
    ExactValue first;
    ExactValue second;
    Dual rest;
    int order_of_rest;
    Real far;    // 0 where that holds, and else 1.
    Dual exact;  // f(A + a), for elsewhere.
};

Perturbed expanded(const Perturbed& z, const Expansion& f) {
    OffsetContext& context = *z.context;
    if (z.is_steady()) return Perturbed::steady(context, f.value);
    Terms terms{{{context.atom_for(f.rest, f.order_of_rest)}, real_value(f.value.re.constant(1))}};
    perturbed::add_terms(terms, z.terms, f.first);
    if (!is_zero(f.second))
        perturbed::add_terms(terms, perturbed::product_of_terms(context, z.terms, z.terms),
                             f.second);

    const Real half = f.far.constant(0.5);
    Dual offset = f.exact - context.rounded(f.value);
    if (!z.is_tame()) {
        const Dual squared = context.rounded(f.second) * z.offset;
        const Dual series = (context.rounded(f.first) + squared) * z.offset + f.rest;
        offset = perturbed::if_less(f.far, half, series, offset);
    }
    Perturbed result = perturbed::assembled(context, f.value, terms, z.far + f.far, offset);
    result.value = perturbed::if_less(f.far, half, result.value, f.exact);
    return result;
}

Real is_beyond(const Dual& z, double reach) {
    const Real size = perturbed::size_of(z);
    return if_less(size, size.constant(reach), size.constant(0), size.constant(1));
}

// coefficient(0) + coefficient(1)·x + ..., by Horner's rule.
template <typename Coefficient>
Dual series_in(const Dual& x, int terms, Coefficient coefficient) {
    Dual sum = steady(constant_in_graph_of(x.value, 0));
    for (int n = terms - 1; n >= 0; --n) {
        const Dual product = sum * x;
        sum = product + steady(constant_in_graph_of(x.value, coefficient(n)));
    }
    return sum;
}

ExactValue whole_like(ExactValue other, double value) {
    return real_value(other.re.constant(value));
}

// For exp, cosh and sinh, which are their own second derivatives.
Perturbed hyperbolic(const Perturbed& z, ExactValue value, ExactValue slope, const Dual& exact) {
    const Dual& a = z.offset;
    const Dual square = a * a;
    const Dual odd = series_in(square, 4, [](int n) { return inverse_factorial(2 * n + 3); });
    const Dual even = series_in(square, 4, [](int n) { return inverse_factorial(2 * n + 4); }) * a;
    const Dual of_odd = z.context->rounded(slope) * odd;
    const Dual factor = z.context->rounded(value) * even + of_odd;
    const Dual rest = square * a * factor;
    return expanded(
        z, {value, slope, value / whole_like(value, 2), rest, 3, is_beyond(a, 0.125), exact});
}

Perturbed reciprocal(const Perturbed& z) {
    const ExactValue inverse = whole_like(z.reference, 1) / z.reference;
    const ExactValue square = inverse * inverse;
    const Dual u = z.offset * z.context->rounded(inverse);
    const Dual exact = z.context->number(1) / z.value;
    return expanded(z, {inverse, -square, square * inverse, -(whole_power(u, 3) * exact), 3,
                        is_beyond(u, 0.25), exact});
}

// The argument of log or sqrt, whose cut lies along the negative real axis.
struct BesideCut {
    explicit BesideCut(const Perturbed& z)
        : inverse(whole_like(z.reference, 1) / z.reference),
          u(z.offset * z.context->rounded(inverse)),
          far(is_beyond(u, 0.0625)) {
        const Dual base = z.context->rounded(z.reference);
        value = perturbed::if_less(far, far.constant(0.5), base + z.offset, z.value);
        if (z.offset.value.im.is(0)) return;
        const Real zero = far.constant(0);
        const Real one = far.constant(1);
        const Real height = if_less(base.value.re, zero, base.value.im, far.constant(HUGE_VAL));
        const Real own = height + z.offset.value.im;
        const Real was_below = if_less(height, zero, one, zero);
        far = far + abs(if_less(own, zero, one, zero) - was_below);
        value.value.im =
            if_less(abs(own), abs(base.value.re) * far.constant(0.01), own, value.value.im);
        z.context->edges.push_back({height, z.offset.value.im, true});
    }

    ExactValue inverse;
    Dual u;  // a/A.
    Real far;
    Dual value;
};

// `composed` was built from other functions, as z / |z| is, and so is undefined at z = 0. This
// gives it the `reference` and the `exact` value, which the language defines everywhere.
Perturbed defined_at_zero(Perturbed composed, ExactValue reference, const Dual& exact) {
    if (composed.is_steady()) return Perturbed::steady(*composed.context, reference);
    composed.reference = reference;
    composed.offset =
        composed.near_or(composed.offset, exact - composed.context->rounded(reference));
    composed.value = composed.near_or(composed.value, exact);
    return composed;
}

Perturbed number_like(const Perturbed& other, double re, double im = 0) {
    return constant_like(other, {BigFloat(re), BigFloat(im)});
}

Perturbed turned(const Perturbed& z, double quarters) {
    return z * number_like(z, 0, quarters);
}

}  // namespace

Perturbed operator/(const Perturbed& a, const Perturbed& b) {
    return a * reciprocal(b);
}

// NOLINTNEXTLINE(misc-no-recursion): the exponent at least halves in two calls.
Perturbed whole_power(const Perturbed& z, int exponent) {
    if (exponent < 0) return whole_power(reciprocal(z), -exponent);
    if (exponent <= 1) return exponent == 0 ? number_like(z, 1) : z;
    const Perturbed half = whole_power(z, exponent / 2);
    return exponent % 2 == 0 ? half * half : half * half * z;
}

Perturbed power(const Perturbed& z, const Perturbed& exponent) {
    const Perturbed composed = exp(exponent * log(z));
    const ExactValue reference = power(z.reference, exponent.reference);
    const Dual base = z.is_steady() ? z.value : BesideCut(z).value;
    return defined_at_zero(composed, reference, power(base, exponent.value));
}

Perturbed sign(const Perturbed& z) {
    if (z.reference.im.is(0) && z.offset.value.im.is(0)) {
        const Perturbed zero = number_like(z, 0);
        const Perturbed otherwise = if_less(z, zero, number_like(z, -1), zero);
        return if_less(zero, z, number_like(z, 1), otherwise);
    }
    const Perturbed composed = z / abs(z);
    const ExactValue reference = sign(z.reference);
    return defined_at_zero(composed, reference, sign(z.value));
}

Perturbed exp(const Perturbed& z) {
    const ExactValue value = exp(z.reference);
    return hyperbolic(z, value, value, exp(z.value));
}

Perturbed log(const Perturbed& z) {
    if (z.is_steady()) return Perturbed::steady(*z.context, log(z.reference));
    const BesideCut a(z);
    const Dual factor =
        series_in(a.u, 10, [](int n) { return (n % 2 == 0 ? 1.0 : -1.0) / (n + 3); });
    const ExactValue square = a.inverse * a.inverse;
    return expanded(z, {log(z.reference), a.inverse, square / whole_like(square, -2),
                        whole_power(a.u, 3) * factor, 3, a.far, log(a.value)});
}

// With s = a / (√(A + a) + √A), the offset is s, which is also (a - s²) / 2√A.
Perturbed sqrt(const Perturbed& z) {
    const ExactValue root = sqrt(z.reference);
    if (z.is_steady()) return Perturbed::steady(*z.context, root);
    const BesideCut a(z);
    const ExactValue slope = whole_like(root, 1) / (root + root);
    const Dual exact = sqrt(a.value);
    const Dual s = z.offset / (exact + z.context->rounded(root));
    const Dual square = s * s;
    return expanded(z, {root, slope, whole_like(root, 0), -(square * z.context->rounded(slope)), 2,
                        a.far, exact});
}

Perturbed sinh(const Perturbed& z) {
    const ExactValue value = sinh(z.reference);
    const ExactValue slope = cosh(z.reference);
    return hyperbolic(z, value, slope, sinh(z.value));
}

Perturbed cosh(const Perturbed& z) {
    const ExactValue value = cosh(z.reference);
    const ExactValue slope = sinh(z.reference);
    return hyperbolic(z, value, slope, cosh(z.value));
}

// In this form the offset keeps its digits where the function has flattened out at 1 or -1.
Perturbed tanh(const Perturbed& z) {
    const Perturbed one = number_like(z, 1);
    const Perturbed half_gap = reciprocal(exp(z + z) + one);
    Perturbed result = one - (half_gap + half_gap);
    if (!result.is_steady()) result.value = result.near_or(result.value, tanh(z.value));
    return result;
}

Perturbed sin(const Perturbed& z) {
    return turned(sinh(turned(z, 1)), -1);
}

Perturbed cos(const Perturbed& z) {
    return cosh(turned(z, 1));
}

Perturbed tan(const Perturbed& z) {
    const Perturbed result = turned(tanh(turned(z, 1)), -1);
    return z.reference.im.is(0) && z.offset.value.im.is(0) ? real_part(result) : result;
}

}  // namespace juliascope
