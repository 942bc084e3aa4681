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

BigPoint big_point(Wide z) {
    return BigPoint{BigFloat(z.digits.re), BigFloat(z.digits.im)}.times(BigFloat::exp2(z.exponent));
}

BigOrbit::BigOrbit(int power, const DecimalPoint& c, const DecimalPoint& start, long max_bits)
    : power_(power),
      c_re_(c.re, max_bits),
      c_im_(c.im, max_bits),
      re_(start.re, max_bits),
      im_(start.im, max_bits) {}

// Square and multiply, by the power's binary digits from the highest down.
void BigOrbit::step(long bits) {
    if (power_ == 2) {
        square(bits);
    } else {
        const BigFloat re = re_;
        const BigFloat im = im_;
        const auto power = static_cast<unsigned>(power_);
        for (unsigned digit = std::bit_floor(power) / 2; digit > 0; digit /= 2) {
            square(bits);
            if ((power & digit) != 0) multiply(re, im, bits);
        }
    }
    mpfr_add(re_.get(), re_.get(), c_re_.get(), MPFR_RNDN);
    mpfr_add(im_.get(), im_.get(), c_im_.get(), MPFR_RNDN);
}

void BigOrbit::multiply(const BigFloat& re, const BigFloat& im, long bits) {
    mpfr_set_prec(product_.get(), bits);
    mpfr_fmms(product_.get(), re_.get(), re.get(), im_.get(), im.get(), MPFR_RNDN);
    mpfr_fmma(im_.get(), re_.get(), im.get(), im_.get(), re.get(), MPFR_RNDN);
    mpfr_swap(re_.get(), product_.get());
}

// With two multiplications, as (x + y)(x - y) + 2xy i.
void BigOrbit::square(long bits) {
    for (BigFloat* number : {&sum_, &difference_, &product_}) mpfr_set_prec(number->get(), bits);
    mpfr_add(sum_.get(), re_.get(), im_.get(), MPFR_RNDN);
    mpfr_sub(difference_.get(), re_.get(), im_.get(), MPFR_RNDN);
    mpfr_mul(product_.get(), re_.get(), im_.get(), MPFR_RNDN);
    mpfr_mul_2ui(product_.get(), product_.get(), 1, MPFR_RNDN);
    mpfr_set_prec(re_.get(), bits);
    mpfr_mul(re_.get(), sum_.get(), difference_.get(), MPFR_RNDN);
    mpfr_swap(im_.get(), product_.get());
}

Wide BigOrbit::point() const {
    const Wide im = wide_real(im_);
    return sum(wide_real(re_), {{0, im.digits.re}, im.exponent});
}

Wide BigOrbit::margin(double escape_radius, Plane plane) const {
    // c is rounded as z is, so that z = c lies exactly on a circle of the radius |c|.
    BigFloat c_re = re_;
    BigFloat c_im = im_;
    mpfr_set(c_re.get(), c_re_.get(), MPFR_RNDN);
    mpfr_set(c_im.get(), c_im_.get(), MPFR_RNDN);
    const BigFloat radius(escape_radius);
    const BigFloat least = plane == Plane::dynamic ? c_re * c_re + c_im * c_im : BigFloat(0.0);
    return wide_real(std::max(radius * radius, least) - (re_ * re_ + im_ * im_));
}

}  // namespace juliascope
