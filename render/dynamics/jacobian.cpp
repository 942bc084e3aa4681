#include "render/dynamics/jacobian.h"

#include <complex>
#include <numbers>

#include "render/scene/view.h"

namespace juliascope {
namespace {

// An error in the angle is magnified by the ratio, so a larger ratio keeps more decimal places.
Shear rounded_shear(const Shear& shear) {
    if (!(shear.ratio > 1.01)) return {};
    const long places = 2 + std::lround(std::ceil(std::log10(shear.ratio)));
    return Shear::of(BigFloat(shear.ratio).to_decimal(4).to_double(),
                     BigFloat(shear.angle_deg).to_place(-places).to_double());
}

}  // namespace

Jacobian Jacobian::of(const Shear& shear) {
    const auto image = [&](Offset offset) {
        const Offset moved = sheared(offset, shear);
        return BigPoint{BigFloat(moved.x), BigFloat(moved.y)};
    };
    return {image({1, 0}), image({0, 1})};
}

Jacobian Jacobian::inverse() const {
    const BigFloat zero(0.0);
    return Jacobian{{of_i.im, zero - of_one.im}, {zero - of_i.re, of_one.re}}.times(BigFloat(1.0) /
                                                                                    determinant());
}

// As p -> a p + b conj(p), the map has the gains |a| + |b| and ||a| - |b||. The least is in the
// direction where the two terms are opposed, and the view must be longest there.
Shear Jacobian::inverse_shear() const {
    const BigFloat per_gain = BigFloat::exp2(-log_gain() - 1);
    const auto scaled = [&](const BigFloat& re, const BigFloat& im) {
        return std::complex((re * per_gain).to_double(), (im * per_gain).to_double());
    };
    const std::complex<double> a = scaled(of_one.re + of_i.im, of_one.im - of_i.re);
    const std::complex<double> b = scaled(of_one.re - of_i.im, of_one.im + of_i.re);
    return rounded_shear(Shear::of(std::pow(std::abs(a) + std::abs(b), 2),
                                   90 + (std::arg(b) - std::arg(a)) * 90 / std::numbers::pi));
}

}  // namespace juliascope
