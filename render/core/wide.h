// A complex number with double's digits and an int's range of exponents.
#pragma once

#include <cstdint>
#include <cstring>

#include "render/core/escape.h"

namespace juliascope {

struct Wide {
    static constexpr int exponent_of_zero = -(1 << 28);

    Complex<double> digits{};  // The larger part is from 1 up to 2 in size, unless both are 0.
    int exponent = exponent_of_zero;
};

// 0 if that is too small for a double. It must not be too large.
JULIASCOPE_HD double power_of_two(int exponent) {
    const std::uint64_t bits = static_cast<std::uint64_t>(exponent > -1023 ? exponent + 1023 : 0)
                               << 52;
    double power = 0;
    std::memcpy(&power, &bits, sizeof power);
    return power;
}

JULIASCOPE_HD int exponent_of(double x) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &x, sizeof bits);
    return static_cast<int>(bits >> 52 & 0x7ff) - 1023;
}

JULIASCOPE_HD Complex<double> scaled(Complex<double> z, int exponent) {
    const double factor = power_of_two(exponent);
    return {z.re * factor, z.im * factor};
}

// z × 2^exponent.
JULIASCOPE_HD Wide widened(Complex<double> z, int exponent = 0) {
    const int re = exponent_of(z.re);
    const int im = exponent_of(z.im);
    const int top = re > im ? re : im;
    if (top == -1023 || exponent + top <= Wide::exponent_of_zero) return {};
    return {scaled(z, -top), exponent + top};
}

JULIASCOPE_HD Complex<double> narrowed(Wide z) {
    return scaled(z.digits, z.exponent);
}

JULIASCOPE_HD Wide product(Wide a, Wide b) {
    return widened(product(a.digits, b.digits), a.exponent + b.exponent);
}

// Each part is right to its own last digits, even where its two terms cancel. product() rounds
// only one of the terms, so what should be 0 comes out as that rounding error.
JULIASCOPE_HD Wide careful_product(Wide a, Wide b) {
    const Complex<double> x = a.digits;
    const Complex<double> y = b.digits;
    const Complex<double> rough = product(x, y);
    return widened({rough.re - std::fma(x.im, y.im, -(x.im * y.im)),
                    rough.im + std::fma(x.im, y.re, -(x.im * y.re))},
                   a.exponent + b.exponent);
}

// `b` must not be 0.
JULIASCOPE_HD Wide quotient(Wide a, Wide b) {
    const double size = norm(b.digits);
    return widened(product(a.digits, {b.digits.re / size, -b.digits.im / size}),
                   a.exponent - b.exponent);
}

JULIASCOPE_HD Complex<double> sum(Complex<double> a, Complex<double> b) {
    return {a.re + b.re, a.im + b.im};
}

JULIASCOPE_HD Wide sum(Wide a, Wide b) {
    const int top = a.exponent > b.exponent ? a.exponent : b.exponent;
    const Complex<double> x = scaled(a.digits, a.exponent - top);
    const Complex<double> y = scaled(b.digits, b.exponent - top);
    return widened({x.re + y.re, x.im + y.im}, top);
}

// Of |z|. Minus infinity for 0.
inline double log2_size(Wide z) {
    return z.exponent + std::log2(norm(z.digits)) / 2;
}

// |a| < |b|.
JULIASCOPE_HD bool smaller(Wide a, Wide b) {
    const int gap = a.exponent - b.exponent;
    return gap < 2 && norm(scaled(a.digits, gap)) < norm(b.digits);
}

}  // namespace juliascope
