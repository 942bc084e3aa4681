// A complex number with the digits of a float or a double, and an int's range of exponents.
#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

#include "render/core/escape.h"

namespace juliascope {

// Where T keeps its exponent.
template <typename T>
struct BitLayout {
    static constexpr bool is_float = sizeof(T) == sizeof(float);
    using Word = std::conditional_t<is_float, std::uint32_t, std::uint64_t>;
    static constexpr int shift = is_float ? 23 : 52;
    static constexpr int bias = is_float ? 127 : 1023;
    static constexpr int mask = 2 * bias + 1;
};

template <typename T>
struct WideOf {
    static constexpr int exponent_of_zero = -(1 << 28);

    Complex<T> digits{};  // The larger part is from 1 up to 2 in size, unless both are 0.
    int exponent = exponent_of_zero;
};

using Wide = WideOf<double>;

// 0 if that is too small for a T. It must not be too large.
template <typename T = double>
JULIASCOPE_HD T power_of_two(int exponent) {
    using Bits = BitLayout<T>;
    const auto bits =
        static_cast<typename Bits::Word>(exponent > -Bits::bias ? exponent + Bits::bias : 0)
        << Bits::shift;
    T power = 0;
    std::memcpy(&power, &bits, sizeof power);
    return power;
}

template <typename T>
JULIASCOPE_HD int exponent_of(T x) {
    using Bits = BitLayout<T>;
    typename Bits::Word bits = 0;
    std::memcpy(&bits, &x, sizeof bits);
    return static_cast<int>(bits >> Bits::shift & Bits::mask) - Bits::bias;
}

template <typename T = double>
JULIASCOPE_HD Complex<T> scaled(Complex<T> z, int exponent) {
    const T factor = power_of_two<T>(exponent);
    return {z.re * factor, z.im * factor};
}

// z × 2^exponent.
template <typename T = double>
JULIASCOPE_HD WideOf<T> widened(Complex<T> z, int exponent = 0) {
    const int re = exponent_of(z.re);
    const int im = exponent_of(z.im);
    const int top = re > im ? re : im;
    if (top == -BitLayout<T>::bias || exponent + top <= Wide::exponent_of_zero) return {};
    return {scaled(z, -top), exponent + top};
}

template <typename T = double>
JULIASCOPE_HD Complex<T> narrowed(WideOf<T> z) {
    return scaled(z.digits, z.exponent);
}

template <typename T>
JULIASCOPE_HD WideOf<T> product(WideOf<T> a, WideOf<T> b) {
    return widened(product(a.digits, b.digits), a.exponent + b.exponent);
}

// Each part is right to its own last digits, even where its two terms cancel. product() rounds
// only one of the terms, so what should be 0 comes out as that rounding error.
template <typename T>
JULIASCOPE_HD WideOf<T> careful_product(WideOf<T> a, WideOf<T> b) {
    const Complex<T> x = a.digits;
    const Complex<T> y = b.digits;
    const Complex<T> rough = product(x, y);
    return widened<T>({rough.re - std::fma(x.im, y.im, -(x.im * y.im)),
                       rough.im + std::fma(x.im, y.re, -(x.im * y.re))},
                      a.exponent + b.exponent);
}

// `b` must not be 0.
JULIASCOPE_HD Wide quotient(Wide a, Wide b) {
    const double size = norm(b.digits);
    return widened(product(a.digits, {b.digits.re / size, -b.digits.im / size}),
                   a.exponent - b.exponent);
}

template <typename T>
JULIASCOPE_HD Complex<T> sum(Complex<T> a, Complex<T> b) {
    return {a.re + b.re, a.im + b.im};
}

template <typename T>
JULIASCOPE_HD WideOf<T> sum(WideOf<T> a, WideOf<T> b) {
    const int top = a.exponent > b.exponent ? a.exponent : b.exponent;
    return widened(sum(scaled(a.digits, a.exponent - top), scaled(b.digits, b.exponent - top)),
                   top);
}

// Of |z|. Minus infinity for 0.
inline double log2_size(Wide z) {
    return z.exponent + std::log2(norm(z.digits)) / 2;
}

// |a| < |b|.
template <typename T>
JULIASCOPE_HD bool smaller(WideOf<T> a, WideOf<T> b) {
    const int gap = a.exponent - b.exponent;
    return gap < 2 && norm(scaled(a.digits, gap)) < norm(b.digits);
}

}  // namespace juliascope
