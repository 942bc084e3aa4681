// A number with about 47 bits, held as the sum of two floats. It gives a card that is slow in
// double nearly double's digits, for about ten instructions in float an operation. It has only
// float's range, and only the operations that a perturbed orbit needs.
#pragma once

#include "render/orbit/wide.h"

namespace juliascope {

struct FloatPair {
    float high;  // The nearest float to the number.
    float low;   // What is left over.

    FloatPair() = default;
    JULIASCOPE_HD constexpr FloatPair(float of_high, float of_low) : high(of_high), low(of_low) {}
    // An integer must fit a float exactly. Only the host converts from a double.
    // NOLINTNEXTLINE(modernize-use-constraints): nvcc reads this as C++17.
    template <typename Number, typename = std::enable_if_t<std::is_arithmetic_v<Number>>>
    JULIASCOPE_HD constexpr FloatPair(Number value)
        : high(static_cast<float>(value)),
          low(std::is_same_v<Number, double> ? static_cast<float>(value - high) : 0) {}

    JULIASCOPE_HD explicit operator float() const { return high; }

    friend JULIASCOPE_HD FloatPair operator-(FloatPair a) { return {-a.high, -a.low}; }

    friend JULIASCOPE_HD FloatPair operator+(FloatPair a, FloatPair b) {
        const FloatPair highs = exact_sum(a.high, b.high);
        return tidied(highs.high, highs.low + (a.low + b.low));
    }

    friend JULIASCOPE_HD FloatPair operator-(FloatPair a, FloatPair b) { return a + -b; }

    friend JULIASCOPE_HD FloatPair operator*(FloatPair a, FloatPair b) {
        const FloatPair total = untidy_product(a, b);
        return tidied(total.high, total.low);
    }

    // Unlike a float's, this is not exact before it rounds.
    friend JULIASCOPE_HD FloatPair fma(FloatPair a, FloatPair b, FloatPair c) {
        return untidy_product(a, b) + c;
    }

    friend JULIASCOPE_HD bool operator==(FloatPair a, FloatPair b) {
        return (a.high == b.high) & (a.low == b.low);
    }
    friend JULIASCOPE_HD bool operator<(FloatPair a, FloatPair b) {
        return a.high == b.high ? a.low < b.low : a.high < b.high;
    }
    friend JULIASCOPE_HD bool operator<=(FloatPair a, FloatPair b) {
        return a.high == b.high ? a.low <= b.low : a.high < b.high;
    }
    friend JULIASCOPE_HD bool operator>(FloatPair a, FloatPair b) { return b < a; }
    friend JULIASCOPE_HD bool operator>=(FloatPair a, FloatPair b) { return b <= a; }

private:
    // The rounded sum, and its rounding error (Knuth's method).
    JULIASCOPE_HD static FloatPair exact_sum(float a, float b) {
        const float total = a + b;
        const float of_b = total - a;
        return {total, (a - (total - of_b)) + (b - of_b)};
    }

    // As exact_sum(), in half the instructions, if |b| <= |a| (Dekker's method).
    JULIASCOPE_HD static FloatPair tidied(float a, float b) {
        const float total = a + b;
        return {total, b - (total - a)};
    }

    // A fused multiply-add gives the rounding error of the high parts' product exactly.
    JULIASCOPE_HD static FloatPair untidy_product(FloatPair a, FloatPair b) {
        const float highs = a.high * b.high;
        const float error = std::fma(a.high, b.high, -highs);
        return {highs, std::fma(a.low, b.high, std::fma(a.high, b.low, error))};
    }
};

template <>
struct BitLayout<FloatPair> : BitLayout<float> {};

template <>
struct OneLane<FloatPair> : OneLane<float> {
    using Scalar = FloatPair;

    JULIASCOPE_HD static int larger_exponent(FloatPair a, FloatPair b) {
        return OneLane<float>::larger_exponent(a.high, b.high);
    }
};

// `factor` must be a power of two.
JULIASCOPE_HD Complex<FloatPair> times_power_of_two(Complex<FloatPair> z, float factor) {
    return {{z.re.high * factor, z.re.low * factor}, {z.im.high * factor, z.im.low * factor}};
}

// Only the escape test needs all the digits of |z|², and no escape radius is below 1.4.
JULIASCOPE_HD FloatPair norm(Complex<FloatPair> z) {
    const auto rough_norm = norm<float>({z.re.high, z.im.high});
    if (rough_norm < 1.9F || rough_norm > 1e37F) return rough_norm;
    return fma(z.re, z.re, z.im * z.im);
}

// A derivative and a texture need few digits, so a FloatPair's high part does for them.
template <typename T>
using RoughOf = std::conditional_t<std::is_same_v<T, FloatPair>, float, T>;

template <typename Number>
JULIASCOPE_HD Number rough(Number z) {
    return z;
}

JULIASCOPE_HD Complex<float> rough(Complex<FloatPair> z) {
    return {z.re.high, z.im.high};
}

JULIASCOPE_HD WideOf<float> rough(WideOf<FloatPair> z) {
    return {rough(z.digits), z.exponent};
}

}  // namespace juliascope
