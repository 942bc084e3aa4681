// A real number with a double's digits and an exponent of its own. Each operation rounds just as
// double's does, but nothing overflows or underflows. So a Graph can be worked out in either.
#pragma once

#include "render/orbit/wide.h"

namespace juliascope {

// The value is digits × 2^exponent.
struct WideReal {
    static constexpr int most_exponent = -Wide::exponent_of_zero;

    double digits = 0;  // From 1 up to 2 in size, unless it is 0, infinite or NaN.
    int exponent = -most_exponent;

    WideReal() = default;

    // NOLINTNEXTLINE(*-explicit-*): it stands in for a double.
    JULIASCOPE_HD WideReal(double value, int scale = 0) {
        constexpr int shift = BitLayout<double>::shift;
        constexpr int bias = BitLayout<double>::bias;
        constexpr std::uint64_t all_ones = 2 * bias + 1;
        if (std::abs(value) < 0x1p-1022) {
            value *= 0x1p64;
            scale -= 64;
        }
        std::uint64_t bits = 0;
        std::memcpy(&bits, &value, sizeof bits);
        const int top = static_cast<int>(bits >> shift & all_ones) - bias;
        bits = (bits & ~(all_ones << shift)) | std::uint64_t{bias} << shift;
        std::memcpy(&digits, &bits, sizeof digits);
        exponent = scale + top;
        if (top > bias || (top > -bias && exponent >= most_exponent)) {
            digits = value * HUGE_VAL;
            exponent = most_exponent;
        } else if (top == -bias || exponent <= -most_exponent) {
            digits = 0;
            exponent = -most_exponent;
        }
    }
};

// x × 2^exponent, rounded to double. x must be of an ordinary size.
JULIASCOPE_HD double shifted(double x, int exponent) {
    const int within = lesser(greater(exponent, -2040), 2040);
    return x * OneLane<double>::power_of_two(within / 2) *
           OneLane<double>::power_of_two(within - within / 2);
}

JULIASCOPE_HD double narrowed(WideReal x) {
    return shifted(x.digits, x.exponent);
}

// The digits of x in units of 2^exponent, which must be at least x's own. What is far too small to
// change a sum is left out.
JULIASCOPE_HD double aligned(WideReal x, int exponent) {
    return x.digits * OneLane<double>::power_of_two(greater(x.exponent - exponent, -900));
}

JULIASCOPE_HD WideReal operator-(WideReal a) {
    a.digits = -a.digits;
    return a;
}

JULIASCOPE_HD WideReal abs(WideReal a) {
    a.digits = std::abs(a.digits);
    return a;
}

JULIASCOPE_HD WideReal operator+(WideReal a, WideReal b) {
    const int top = greater(a.exponent, b.exponent);
    return {aligned(a, top) + aligned(b, top), top};
}

JULIASCOPE_HD WideReal operator-(WideReal a, WideReal b) {
    return a + -b;
}

JULIASCOPE_HD WideReal operator*(WideReal a, WideReal b) {
    return {a.digits * b.digits, a.exponent + b.exponent};
}

JULIASCOPE_HD WideReal operator/(WideReal a, WideReal b) {
    return {a.digits / b.digits, a.exponent - b.exponent};
}

JULIASCOPE_HD WideReal fma(WideReal a, WideReal b, WideReal c) {
    a.exponent =
        b.digits == 0 || a.digits == 0 ? -WideReal::most_exponent : a.exponent + b.exponent;
    const int top = greater(a.exponent, c.exponent);
    return {std::fma(aligned(a, top), b.digits, aligned(c, top)), top};
}

JULIASCOPE_HD WideReal sqrt(WideReal a) {
    const int odd = a.exponent & 1;
    return {std::sqrt(odd == 1 ? 2 * a.digits : a.digits), (a.exponent - odd) / 2};
}

JULIASCOPE_HD bool operator<(WideReal a, WideReal b) {
    const int top = greater(a.exponent, b.exponent);
    return aligned(a, top) < aligned(b, top);
}

// Op::to_exponent and Op::from_exponent, which pass an exponent n as the number 2⁵² + 1023 + n.
constexpr double exponent_carrier = 0x1p52 + 1023;

JULIASCOPE_HD WideReal to_exponent(WideReal a) {
    const double n = narrowed(a) - exponent_carrier;
    return {1, static_cast<int>(std::abs(n) < WideReal::most_exponent ? n : 0)};
}

JULIASCOPE_HD WideReal from_exponent(WideReal a) {
    const bool is_special = a.exponent == WideReal::most_exponent || a.digits == 0;
    return exponent_carrier + (is_special ? 0 : a.exponent);
}

// Between a complex number with one exponent, and its parts with one each.
JULIASCOPE_HD Complex<WideReal> parts_of(Wide z) {
    return {{z.digits.re, z.exponent}, {z.digits.im, z.exponent}};
}

JULIASCOPE_HD Wide joined(WideReal re, WideReal im) {
    const int top = greater(re.exponent, im.exponent);
    return {{shifted(re.digits, re.exponent - top), shifted(im.digits, im.exponent - top)}, top};
}

}  // namespace juliascope
