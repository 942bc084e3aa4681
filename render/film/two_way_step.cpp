#include "render/film/two_way_step.h"

#include <functional>

#include "render/dynamics/jacobian.h"
#include "render/dynamics/traits.h"

namespace juliascope {
namespace {

using PointFunction = std::function<BigPoint(const BigPoint&)>;

// By differences, so that the formula needs no complex derivative.
Jacobian jacobian_of(const PointFunction& function, const BigPoint& z, const BigPoint& value,
                     long bits) {
    const BigFloat nudge = BigFloat::exp2(-static_cast<double>(bits) / 2);
    return Jacobian{function(z + BigPoint{nudge}) - value,
                    function(z + BigPoint{BigFloat(0.0), nudge}) - value}
        .times(BigFloat(1.0) / nudge);
}

// Newton's method. None if it does not settle, or takes a step of over 2^log_reach.
std::optional<BigPoint> root_of(const PointFunction& function, BigPoint z, long bits,
                                double log_reach) {
    for (int round = 0; round < 40; ++round) {
        const BigPoint value = function(z);
        if (value.is_zero()) return z;
        const BigPoint move = jacobian_of(function, z, value, bits).inverse()(value);
        if (!(move.log2() < log_reach)) break;
        z = z - move;
        if (move.log2() < -static_cast<double>(bits) / 2) return z;
    }
    return std::nullopt;
}

BigPoint square_root(const BigPoint& w) {
    if (w.is_zero()) return w;
    // The larger part comes first, since the other would cancel.
    BigFloat larger = w.re;
    BigFloat size = w.re;
    mpfr_hypot(size.get(), w.re.get(), w.im.get(), MPFR_RNDN);
    mpfr_abs(larger.get(), larger.get(), MPFR_RNDN);
    mpfr_add(larger.get(), larger.get(), size.get(), MPFR_RNDN);
    mpfr_div_2ui(larger.get(), larger.get(), 1, MPFR_RNDN);
    mpfr_sqrt(larger.get(), larger.get(), MPFR_RNDN);
    const BigFloat smaller = w.im / (larger + larger);
    return mpfr_sgn(w.re.get()) >= 0 ? BigPoint{larger, smaller} : BigPoint{smaller, larger};
}

}  // namespace

TwoWayStep::TwoWayStep(const Scene& scene, long bits) : c_(BigPoint::of(scene.c, bits)) {
    if (perturbed_power(scene.formula) != 2) typed_.emplace(scene, bits + 64);
}

BigPoint TwoWayStep::image(const BigPoint& z, std::size_t steps) {
    BigPoint w = z;
    for (; steps > 0 && !typed_; --steps) w = w * w + c_.with_bits(z.re.bits());
    if (!typed_) return w;
    const Coordinates& coordinates = typed_->formula().parsed().coordinates;
    const BigPoint center{BigFloat(coordinates.center.re), BigFloat(coordinates.center.im)};
    typed_->put((z - center).times(BigFloat(1.0, z.re.bits()) / BigFloat(coordinates.scale)));
    // A transcendental step takes ever longer as its point grows.
    for (; steps > 0 && typed_->z().log2() < 20; --steps) typed_->step();
    return typed_->z().times(BigFloat(coordinates.scale)) + center;
}

std::optional<BigPoint> TwoWayStep::preimage(const BigPoint& target, const BigPoint& near,
                                             long bits) {
    if (typed_) {
        return root_of([&](const BigPoint& z) { return image(z) - target; }, near.with_bits(bits),
                       bits, 3);
    }
    const BigPoint root = square_root((target - c_).with_bits(bits));
    const std::complex<double> rough = nearest_double(root);
    return (rough * std::conj(nearest_double(near))).real() < 0 ? BigPoint() - root : root;
}

std::optional<BigPoint> TwoWayStep::periodic_point(const BigPoint& near, std::size_t period,
                                                   double log_reach) {
    return root_of([&](const BigPoint& z) { return image(z, period) - z; }, near, spare_bits,
                   log_reach);
}

bool TwoWayStep::repels(const BigPoint& periodic, std::size_t period) {
    const auto lap = [&](const BigPoint& z) { return image(z, period); };
    return jacobian_of(lap, periodic, lap(periodic), spare_bits / 2).log_gain() > 0.001;
}

}  // namespace juliascope
