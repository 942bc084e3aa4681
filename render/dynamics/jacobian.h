// A real-linear map of the plane in big numbers, such as the Jacobian of an orbit's point. It takes
// the place of a derivative for a formula that has no complex one.
#pragma once

#include "render/numbers/big_point.h"
#include "render/scene/shear.h"

namespace juliascope {

// The map is given by the images of 1 and i.
struct Jacobian {
    BigPoint of_one{BigFloat(1.0)};
    BigPoint of_i{BigFloat(0.0), BigFloat(1.0)};

    // The stretch that a shear makes.
    static Jacobian of(const Shear& shear);

    BigPoint operator()(const BigPoint& p) const { return of_one.times(p.re) + of_i.times(p.im); }
    Jacobian operator*(const Jacobian& first) const {
        return {(*this)(first.of_one), (*this)(first.of_i)};
    }
    Jacobian operator-(const Jacobian& other) const {
        return {of_one - other.of_one, of_i - other.of_i};
    }
    [[nodiscard]] Jacobian times(const BigFloat& factor) const {
        return {of_one.times(factor), of_i.times(factor)};
    }
    [[nodiscard]] Jacobian inverse() const;

    [[nodiscard]] BigFloat determinant() const { return of_one.re * of_i.im - of_one.im * of_i.re; }
    [[nodiscard]] bool mirrors() const { return determinant() < BigFloat(0.0); }
    // log₂ of the factor on lengths, as the geometric mean over its two axes.
    [[nodiscard]] double log_gain() const { return determinant().log2() / 2; }
    // log₂ of the largest factor on a length, to within half an octave.
    [[nodiscard]] double log_most() const { return std::max(of_one.log2(), of_i.log2()); }

    // The shear that makes this map conformal if it is applied first. It has no more digits than
    // the eye can tell.
    [[nodiscard]] Shear inverse_shear() const;
};

}  // namespace juliascope
