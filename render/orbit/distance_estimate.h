// How far the set's edge is, and in which direction, from an orbit's derivative.
//
// Far out, ln|z| behaves like an electric potential that is 0 on the set. The distance to the set
// is about the potential over its gradient, which is |z| ln|z| / |z'|. The truth is within a factor
// of two of that. The gradient points away from the set, and serves as a surface's normal.
#pragma once

#include "render/core/escape.h"
#include "render/core/portable_maths.h"

namespace juliascope {

// A value, and its derivatives as the pixel moves right and up, per span (the picture's shorter
// side). The derivatives outgrow any number type, so they are in units of 2^exponent.
template <typename T>
struct WithDerivative {
    Complex<T> value;
    Complex<T> rightwards;
    Complex<T> upwards;
    int exponent;
};

// For a holomorphic step, the upward derivative is i times the rightward one.
template <typename T>
JULIASCOPE_HD WithDerivative<T> with_derivative(Complex<T> value, Complex<T> derivative,
                                                int exponent) {
    return {value, derivative, {-derivative.im, derivative.re}, exponent};
}

template <typename T>
JULIASCOPE_HD T larger_part(Complex<T> z) {
    return greater(std::abs(z.re), std::abs(z.im));
}

struct DistanceEstimate {
    float distance;         // In spans. It is NaN if the orbit has overflowed.
    Complex<float> normal;  // A unit vector away from the set: re is right, and im is up.
};

// The potential ln|value| and its gradient, scaled to near 1 so that their squares fit a `Near`.
template <typename Near>
struct Potential {
    template <typename T>
    JULIASCOPE_HD explicit Potential(const WithDerivative<T>& end) {
        value_scale = scale_of(larger_part(end.value));
        const Complex<T> value = times(end.value, two_to_the<T>(-value_scale));
        const Complex<T> unscaled{
            std::fma(value.re, end.rightwards.re, value.im * end.rightwards.im),
            std::fma(value.re, end.upwards.re, value.im * end.upwards.im)};
        const int gradient_scale = scale_of(larger_part(unscaled));
        size = static_cast<Near>(norm(value));
        gradient = rounded<Near>(times(unscaled, two_to_the<T>(-gradient_scale)));
        exponent = value_scale - gradient_scale - end.exponent;
    }

    int value_scale = 0;
    Near size;  // |value|² is this times 4^value_scale.
    Complex<Near> gradient;
    int exponent = 0;  // The true gradient is `gradient` / `size` / 2^exponent.
};

// |z| ln|z| / |z'|, where z is `end`: the first point outside the escape circle or, for an orbit
// that converges, its last step z - prev. The constant 0.3466 is ln(2) / 2.
template <typename T>
JULIASCOPE_HD DistanceEstimate estimate_distance(const WithDerivative<T>& end) {
    const Potential<float> at(end);
    const float twice_log2 = portable_log2(at.size) + static_cast<float>(2 * at.value_scale);
    const float per_gradient = inverse_root(norm(at.gradient) + 1e-12F);
    const auto scale = two_to_the<float>(lesser(greater(at.exponent, -80), 80));
    return {0.34657359F * std::abs(twice_log2) * at.size * per_gradient * scale,
            times(at.gradient, twice_log2 < 0 ? -per_gradient : per_gradient)};
}

// The same distance with all of double's digits and range.
template <typename T>
JULIASCOPE_HD double exact_distance_of(const WithDerivative<T>& end) {
    const Potential<double> at(end);
    const double twice_log2 = exact_log2(at.size) + 2 * at.value_scale;
    const int half = lesser(greater(at.exponent / 2, -1000), 1000);
    return 0.34657359027997265 * std::abs(twice_log2) * at.size / std::sqrt(norm(at.gradient)) *
           two_to_the<double>(half) * two_to_the<double>(half + at.exponent % 2);
}

}  // namespace juliascope
