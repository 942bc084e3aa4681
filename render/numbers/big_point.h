// A complex number in MPFR. GNU MPC is not used here: it rounds each part correctly, which takes
// seconds at 20,000 digits when one part is nearly 0, as in cos(pi/2) or log(exp(i)).
#pragma once

#include <complex>

#include "render/numbers/big_float.h"

namespace juliascope {

struct BigPoint {
    BigFloat re{0.0};
    BigFloat im{0.0};

    static BigPoint of(const DecimalPoint& point, long bits) {
        return {BigFloat(point.re, bits), BigFloat(point.im, bits)};
    }

    BigPoint operator+(const BigPoint& other) const { return {re + other.re, im + other.im}; }
    BigPoint operator-(const BigPoint& other) const { return {re - other.re, im - other.im}; }
    BigPoint operator*(const BigPoint& other) const;
    BigPoint operator/(const BigPoint& other) const;
    [[nodiscard]] BigPoint times(const BigFloat& factor) const {
        return {re * factor, im * factor};
    }
    // zⁿ, for n of 1 or more.
    [[nodiscard]] BigPoint raised(int n) const;

    [[nodiscard]] bool is_zero() const { return re.is_zero() && im.is_zero(); }
    // |z|².
    [[nodiscard]] BigFloat norm() const { return re * re + im * im; }
    // log₂|z|, which is minus infinity for 0.
    [[nodiscard]] double log2() const;

    [[nodiscard]] BigPoint with_bits(long bits) const;
    // Rounded to `places` digits after the point.
    [[nodiscard]] DecimalPoint to_places(long places) const {
        return {re.to_place(-places), im.to_place(-places)};
    }
};

inline BigPoint big_point(std::complex<double> z, long bits = BigFloat::default_bits) {
    return {BigFloat(z.real(), bits), BigFloat(z.imag(), bits)};
}

inline std::complex<double> nearest_double(const BigPoint& z) {
    return {z.re.to_double(), z.im.to_double()};
}

inline std::complex<double> nearest_double(const DecimalPoint& z) {
    return {z.re.to_double(), z.im.to_double()};
}

}  // namespace juliascope
