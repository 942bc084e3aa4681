// Functions that give the same bits on every device. A library's logarithm differs from one to the
// next in its last bits. A division or a square root would not, but each costs a vector unit or a
// GPU as much as twenty multiplications, and colours need only a few digits.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>

#include "render/core/host_device.h"

namespace juliascope {

JULIASCOPE_HD std::int32_t bits_of(float x) {
    std::int32_t bits = 0;
    std::memcpy(&bits, &x, sizeof bits);
    return bits;
}

JULIASCOPE_HD float float_with(std::int32_t bits) {
    float x = 0;
    std::memcpy(&x, &bits, sizeof x);
    return x;
}

// With a NaN, these give their second argument.
template <typename T>
JULIASCOPE_HD T lesser(T a, T b) {
    return a < b ? a : b;
}

template <typename T>
JULIASCOPE_HD T greater(T a, T b) {
    return a > b ? a : b;
}

// log2(x) for x > 0, within 2e-5. A float's exponent is the whole part, and a polynomial gives the
// rest.
JULIASCOPE_HD float portable_log2(float x) {
    const std::int32_t bits = bits_of(x);
    const auto exponent = static_cast<float>((bits >> 23) - 127);
    // The mantissa is 1 + t·u. Folding the powers of u into the coefficients saves a multiply.
    constexpr float u = 0x1p-23F;
    const auto t = static_cast<float>(bits & 0x7fffff);
    float polynomial = std::fma(0.04424374F * u * u * u * u * u, t, -0.19126251F * u * u * u * u);
    polynomial = std::fma(polynomial, t, 0.41355505F * u * u * u);
    polynomial = std::fma(polynomial, t, -0.70837215F * u * u);
    return std::fma(std::fma(polynomial, t, 1.44183587F * u), t, exponent);
}

// 2^x, within 4e-6 of its size, for x from -100 to 100. The whole part of x becomes the exponent.
JULIASCOPE_HD float portable_exp2(float x) {
    const float above = lesser(greater(x, -100.0F), 100.0F);
    const int whole = static_cast<int>(above + 127.0F) - 127;
    const float t = above - static_cast<float>(whole);
    float polynomial = std::fma(0.013426684F, t, 0.052242474F);
    polynomial = std::fma(polynomial, t, 0.241280211F);
    polynomial = std::fma(polynomial, t, 0.693044845F);
    return std::fma(polynomial, t, 1.0F) * float_with((whole + 127) << 23);
}

// log2(x) to double's last digits, from the series ln m = 2 (s + s³/3 + ...), s = (m-1) / (m+1).
JULIASCOPE_HD double exact_log2(double x) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &x, sizeof bits);
    const int exponent = static_cast<int>((bits + (std::uint64_t{0x96} << 44)) >> 52) - 1023;
    bits -= static_cast<std::uint64_t>(exponent) << 52;
    double m = 0;  // From about 1/√2 to √2.
    std::memcpy(&m, &bits, sizeof m);
    const double s = (m - 1) / (m + 1);
    double series = 0;
    for (int n = 21; n > 0; n -= 2) series = std::fma(series, s * s, 1.0 / n);
    return std::fma(s * series, 2.8853900817779268, static_cast<double>(exponent));
}

// 1/√x for x > 0, with a relative error below 5e-6. Halving the bits halves the exponent, which
// gives a first guess, and two steps of Newton's method refine it.
JULIASCOPE_HD float inverse_root(float x) {
    float y = float_with(0x5f375a86 - (bits_of(x) >> 1 & 0x3fffffff));
    const float half = 0.5F * x;
    y *= std::fma(-(half * y), y, 1.5F);
    return y * std::fma(-(half * y), y, 1.5F);
}

// 1/x for x > 0 in the same way, within 7e-6.
JULIASCOPE_HD float inverse(float x) {
    const float y = float_with(0x7ef311c7 - (bits_of(x) & 0x7fffffff));
    const float miss = std::fma(-x, y, 1.0F);
    const float better = std::fma(y, miss, y);
    return std::fma(better, miss * miss, better);
}

// floor(log2|x|), clamped so that 2 to that power and its inverse are both normal numbers, even if
// x is 0 or not finite.
JULIASCOPE_HD int scale_of(float x) {
    return lesser(greater((bits_of(x) >> 23 & 0xff) - 127, -126), 126);
}

JULIASCOPE_HD int scale_of(double x) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &x, sizeof bits);
    return lesser(greater(static_cast<int>(bits >> 52 & 0x7ff) - 1023, -1022), 1022);
}

// 2^exponent, for an exponent in the range that scale_of() returns.
template <typename T>
JULIASCOPE_HD T two_to_the(int exponent) {
    if constexpr (sizeof(T) == sizeof(float)) {
        return float_with((exponent + 127) << 23);
    } else {
        const auto bits = static_cast<std::uint64_t>(exponent + 1023) << 52;
        double power = 0;
        std::memcpy(&power, &bits, sizeof power);
        return power;
    }
}

}  // namespace juliascope
