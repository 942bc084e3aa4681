// Steps the derivative z' of a perturbed orbit: the change in z as the pixel moves right, per span.
// R is a scalar or a vector; see lanes.h. The derivative has only the digits of a RoughOf<R>.
//
// A step takes z' to n zⁿ⁻¹ z' + c', where c' is the job's `span` if c varies, and else 0. A skip
// takes z' to Q'(d + shift·dc)·(z' + shift·c'); see skip.h.
#pragma once

#include "render/orbit/perturbation.h"

namespace juliascope {

template <typename T, Family family>
struct PerturbedDerivative {
    const Perturbation<T, family>& maths;

    // `place` is the pixel's frame.point().
    template <typename R>
    [[nodiscard]] JULIASCOPE_HD WideOf<RoughOf<R>> at_start(Complex<R> place) const {
        return product(rough(maths.series.derivative_at(place)),
                       broadcast<RoughOf<R>>({span().digits, 0}));
    }

    // A skip follows a wide step. `d` is the shifted offset.
    template <typename R>
    [[nodiscard]] JULIASCOPE_HD WideOf<RoughOf<R>> after_skip(WideOf<RoughOf<R>> derivative,
                                                              const SkipOf<R>& skip,
                                                              WideOf<R> d) const {
        if constexpr (c_varies)
            derivative = sum(derivative, product(rough(skip.shift), broadcast<RoughOf<R>>(span())));
        return product(rough(skip.template factor_at<true>(d)), derivative);
    }

    // For a step from a wide z.
    template <typename R>
    [[nodiscard]] JULIASCOPE_HD WideOf<R> after_step(WideOf<R> derivative, WideOf<R> z,
                                                     int power) const {
        if constexpr (c_varies) {
            return sum(product(offset_factor(z, z, power),
                               widened(derivative.digits, derivative.exponent)),
                       broadcast<R>(widened(span().digits, span().exponent)));
        }
        WideOf<R> next = widened(times(derivative.digits, R(static_cast<RoughOf<T>>(power))),
                                 derivative.exponent);
        for (int i = 1; i < power; ++i) next = product(next, z);
        return next;
    }

    // For a step from an ordinary z. For a square, the factor of 2 goes into the exponent and the
    // digits are left to drift away from 1, so the caller must call widened() every few steps.
    template <typename R>
    [[nodiscard]] JULIASCOPE_HD WideOf<R> after_step(WideOf<R> derivative, Complex<R> z,
                                                     int power) const {
        if constexpr (family == Family::square_julia) {
            return {product(z, derivative.digits), derivative.exponent + 1};
        } else if constexpr (c_varies) {
            // The derivative is at least about as large as the offset, and at most the span over
            // the distance to the set. So while the offset fits a T, the derivative does.
            constexpr int most_exponent = BitLayout<T>::is_float ? 110 : 900;
            Complex<R> digits = derivative.digits;
            if (any(!(derivative.exponent == 0)))
                digits = scaled(digits, lesser(derivative.exponent, IntOf<R>(most_exponent)));
            return {
                sum(product(offset_factor(z, z, power), digits), broadcast<R>(narrowed(span()))),
                0};
        } else {
            Complex<R> factor = times(z, R(static_cast<RoughOf<T>>(power)));
            for (int i = 2; i < power; ++i) factor = product(factor, z);
            return widened(product(factor, derivative.digits), derivative.exponent);
        }
    }

private:
    static constexpr bool c_varies = family == Family::map;

    [[nodiscard]] JULIASCOPE_HD WideOf<RoughOf<T>> span() const { return rough(maths.span); }
};

}  // namespace juliascope
