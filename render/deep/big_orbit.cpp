#include "render/deep/big_orbit.h"

#include <algorithm>
#include <bit>

namespace juliascope {
namespace {

Wide wide_real(const BigFloat& number) {
    long exponent = 0;
    const double digits = mpfr_get_d_2exp(&exponent, number.get(), MPFR_RNDN);
    return widened({digits, 0}, static_cast<int>(std::max<long>(exponent, Wide::exponent_of_zero)));
}

}  // namespace

Wide wide(const BigPoint& z) {
    const Wide im = wide_real(z.im);
    return sum(wide_real(z.re), {{0, im.digits.re}, im.exponent});
}

Wide margin_of(const BigPoint& z, const BigPoint& c, double escape_radius, Plane plane) {
    const BigFloat radius(escape_radius);
    const BigFloat least = plane == Plane::dynamic ? c.norm() : BigFloat(0.0);
    return wide_real(std::max(radius * radius, least) - z.norm());
}

BigOrbit::BigOrbit(int power, const DecimalPoint& c, const DecimalPoint& start, long max_bits)
    : power_(power), c_(BigPoint::of(c, max_bits)), z_(BigPoint::of(start, max_bits)) {}

// Square and multiply, by the power's binary digits from the highest down.
void BigOrbit::step(long bits) {
    if (power_ == 2) {
        square(bits);
    } else {
        const BigPoint base = z_;
        const auto power = static_cast<unsigned>(power_);
        for (unsigned digit = std::bit_floor(power) / 2; digit > 0; digit /= 2) {
            square(bits);
            if ((power & digit) != 0) multiply(base, bits);
        }
    }
    mpfr_add(z_.re.get(), z_.re.get(), c_.re.get(), MPFR_RNDN);
    mpfr_add(z_.im.get(), z_.im.get(), c_.im.get(), MPFR_RNDN);
}

void BigOrbit::multiply(const BigPoint& w, long bits) {
    mpfr_set_prec(product_.get(), bits);
    mpfr_fmms(product_.get(), z_.re.get(), w.re.get(), z_.im.get(), w.im.get(), MPFR_RNDN);
    mpfr_fmma(z_.im.get(), z_.re.get(), w.im.get(), z_.im.get(), w.re.get(), MPFR_RNDN);
    mpfr_swap(z_.re.get(), product_.get());
}

// Squares z = x + yi with two multiplications, as (x + y)(x - y) + 2xy i.
void BigOrbit::square(long bits) {
    for (BigFloat* number : {&sum_, &difference_, &product_}) mpfr_set_prec(number->get(), bits);
    mpfr_add(sum_.get(), z_.re.get(), z_.im.get(), MPFR_RNDN);
    mpfr_sub(difference_.get(), z_.re.get(), z_.im.get(), MPFR_RNDN);
    mpfr_mul(product_.get(), z_.re.get(), z_.im.get(), MPFR_RNDN);
    mpfr_mul_2ui(product_.get(), product_.get(), 1, MPFR_RNDN);
    mpfr_set_prec(z_.re.get(), bits);
    mpfr_mul(z_.re.get(), sum_.get(), difference_.get(), MPFR_RNDN);
    mpfr_swap(z_.im.get(), product_.get());
}

Wide BigOrbit::margin(double escape_radius, Plane plane) const {
    return margin_of(z_, c_.with_bits(z_.re.bits()), escape_radius, plane);
}

}  // namespace juliascope
