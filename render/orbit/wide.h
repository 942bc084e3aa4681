// A wide number is a complex number with the digits of a float or a double, and an exponent of its
// own in an int. Other programs call it a floatexp. R is a scalar or a vector; see lanes.h.
#pragma once

#include "render/orbit/lanes.h"

namespace juliascope {

// The value is digits × 2^exponent.
template <typename R>
struct WideOf {
    static constexpr int exponent_of_zero = -(1 << 28);

    Complex<R> digits{};  // The larger part is from 1 up to 2 in size, unless both are 0.
    IntOf<R> exponent = exponent_of_zero;
};

using Wide = WideOf<double>;

template <typename R>
JULIASCOPE_HD WideOf<R> broadcast(WideOf<ScalarOf<R>> z) {
    return {broadcast<R>(z.digits), z.exponent};
}

template <typename Mask, typename R>
JULIASCOPE_HD WideOf<R> select(Mask mask, WideOf<R> if_so, WideOf<R> if_not) {
    return {select(mask, if_so.digits, if_not.digits),
            select(mask, if_so.exponent, if_not.exponent)};
}

// A FloatPair has a quicker overload.
template <typename R>
JULIASCOPE_HD Complex<R> times_power_of_two(Complex<R> z, R factor) {
    return times(z, factor);
}

// z × 2^exponent, as an ordinary number.
template <typename R = double>
JULIASCOPE_HD Complex<R> scaled(Complex<R> z, IntOf<R> exponent) {
    return times_power_of_two(z, LanesOf<R>::power_of_two(exponent));
}

// z × 2^exponent, as a wide number.
template <typename R = double>
JULIASCOPE_HD WideOf<R> widened(Complex<R> z, IntOf<R> exponent = 0) {
    const IntOf<R> top = LanesOf<R>::larger_exponent(z.re, z.im);
    const MaskOf<R> is_not_zero =
        top > -BitLayout<ScalarOf<R>>::bias && exponent + top > Wide::exponent_of_zero;
    return select(is_not_zero, WideOf<R>{scaled(z, -top), exponent + top}, WideOf<R>{});
}

template <typename R = double>
JULIASCOPE_HD Complex<R> narrowed(WideOf<R> z) {
    return scaled(z.digits, z.exponent);
}

template <typename R>
JULIASCOPE_HD WideOf<R> product(WideOf<R> a, WideOf<R> b) {
    return widened(product(a.digits, b.digits), a.exponent + b.exponent);
}

// A product whose digits may be up to 8 in size, which is good enough for a term of a sum.
template <typename R>
JULIASCOPE_HD WideOf<R> loose_product(WideOf<R> a, WideOf<R> b) {
    return {product(a.digits, b.digits), a.exponent + b.exponent};
}

// A product whose real and imaginary parts are each accurate even where their two terms cancel. It
// adds back the rounding error that product() makes in one term of each (Kahan's method).
template <typename R>
JULIASCOPE_HD WideOf<R> careful_product(WideOf<R> a, WideOf<R> b) {
    const Complex<R> x = a.digits;
    const Complex<R> y = b.digits;
    const Complex<R> rough = product(x, y);
    return widened<R>(
        {rough.re - fma(x.im, y.im, -(x.im * y.im)), rough.im + fma(x.im, y.re, -(x.im * y.re))},
        a.exponent + b.exponent);
}

// `b` must not be 0.
JULIASCOPE_HD Wide quotient(Wide a, Wide b) {
    const double size = norm(b.digits);
    return widened(product(a.digits, {b.digits.re / size, -b.digits.im / size}),
                   a.exponent - b.exponent);
}

template <typename R>
JULIASCOPE_HD Complex<R> sum(Complex<R> a, Complex<R> b) {
    return {a.re + b.re, a.im + b.im};
}

// a·b + c.
template <typename R>
JULIASCOPE_HD Complex<R> multiply_add(Complex<R> a, Complex<R> b, Complex<R> c) {
    return {fma(a.re, b.re, fma(-a.im, b.im, c.re)), fma(a.re, b.im, fma(a.im, b.re, c.im))};
}

template <typename R>
JULIASCOPE_HD WideOf<R> sum(WideOf<R> a, WideOf<R> b) {
    const IntOf<R> top = greater(a.exponent, b.exponent);
    return widened(sum(scaled(a.digits, a.exponent - top), scaled(b.digits, b.exponent - top)),
                   top);
}

inline Wide difference(Wide a, Wide b) {
    return sum(a, {{-b.digits.re, -b.digits.im}, b.exponent});
}

// log₂|z|, which is minus infinity for 0.
inline double log2_size(Wide z) {
    return z.exponent + std::log2(norm(z.digits)) / 2;
}

// Whether |a| < |b|.
template <typename R>
JULIASCOPE_HD MaskOf<R> smaller(WideOf<R> a, WideOf<R> b) {
    const IntOf<R> gap = a.exponent - b.exponent;
    return gap < 2 && norm(scaled(a.digits, gap)) < norm(b.digits);
}

}  // namespace juliascope
