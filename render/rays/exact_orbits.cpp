#include "render/rays/exact_orbits.h"

#include "render/base/error.h"

namespace juliascope {

void DerivedOrbit::step(const RayPlane& plane, std::size_t steps) {
    const BigPoint c = plane.c.with_bits(z.re.bits());
    const BigFloat power(plane.power);
    for (; steps > 0 && wide(z).exponent < 64; --steps) {
        throw_if_cancelled(plane.cancel);
        const BigPoint lower = z.raised(plane.power - 1);
        derivative = (derivative * lower).times(power);
        z = lower * z + c;
    }
}

RepeatingStep::RepeatingStep(const RayPlane& plane, const BigPoint& z, std::size_t preperiod,
                             std::size_t period) {
    DerivedOrbit early{z};
    early.step(plane, preperiod);
    DerivedOrbit lap{early.z};
    lap.step(plane, period);
    move = wide(lap.z - early.z) / wide(early.derivative);
    excess = wide(lap.derivative - big_point(1.0));
}

BigPoint root_beside(const BigPoint& w, int power, Wide near) {
    const Point principal = wide_log(wide(w)) / static_cast<double>(power);
    const double sector = full_turn / power;
    const double turn = sector * std::round((wide_log(near).imag() - principal.imag()) / sector);
    BigPoint root = big_point(wide_exp(principal + Point(0, turn))).with_bits(w.re.bits());
    for (long right_bits = 24; right_bits < w.re.bits(); right_bits = 2 * right_bits - 8)
        root = root + (w / root.raised(power - 1) - root).times(BigFloat(1.0) / BigFloat(power));
    return root;
}

// φ(z) and z agree in every bit once |zⁿ/c| is 2^bits.
std::optional<ExactEscape> exact_escape(const RayPlane& plane, const BigPoint& point,
                                        std::size_t most_steps) {
    const long bits = point.re.bits();
    BigOrbit orbit(plane.power, plane.c_for(point).with_bits(bits), point);
    std::size_t steps = 0;
    for (; orbit.point().exponent < 32 + bits / plane.power; ++steps) {
        throw_if_cancelled(plane.cancel);
        if (steps >= most_steps && orbit.point().exponent < 2) return std::nullopt;
        orbit.step(bits);
    }
    const BigPoint& z = orbit.exact_point();
    ExactEscape escape{steps, z.norm(), z.re};
    mpfr_log(escape.potential.get(), escape.potential.get(), MPFR_RNDN);
    escape.potential = escape.potential / BigFloat(2.0);
    mpfr_atan2(escape.radians.get(), z.im.get(), z.re.get(), MPFR_RNDN);
    return escape;
}

}  // namespace juliascope
