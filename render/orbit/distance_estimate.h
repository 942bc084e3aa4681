// How far the set's edge is, and in which direction, from an orbit's derivative.
//
// Far out, ln|z| behaves like an electric potential that is 0 on the set. The distance to the set
// is about the potential over its gradient, which is |z| ln|z| / |z'|. The truth is within a factor
// of two of that. The gradient points away from the set, and serves as a surface's normal.
#pragma once

#include "render/core/escape.h"
#include "render/core/portable_maths.h"

namespace juliascope {

// A value, and how it changes as its pixel moves one span to the right and one span up. Those two
// outgrow any number type, so they are in units of 2^exponent.
template <typename T>
struct WithDerivative {
    Complex<T> value;
    Complex<T> rightwards;
    Complex<T> upwards;
    int exponent;
};

// For a step that has a complex derivative, one direction tells the other.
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
    float distance;  // In spans. It is NaN if the orbit has overflowed.
    Complex<float>
        normal;  // Away from the set, of length 1, with the picture's right and up as its axes.
};

// ln|value| and its gradient, from numbers near 1, which are safe to square in the type `Near`.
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

// `end` is an orbit's first point outside the escape circle. For one that converges it is the last
// step, whose size falls to 0 just as the other's grows.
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
