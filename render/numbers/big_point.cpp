#include "render/numbers/big_point.h"

#include <algorithm>
#include <cmath>

namespace juliascope {

BigPoint BigPoint::operator*(const BigPoint& other) const {
    return {re * other.re - im * other.im, re * other.im + im * other.re};
}

BigPoint BigPoint::operator/(const BigPoint& other) const {
    const BigFloat size = other.norm();
    return {(re * other.re + im * other.im) / size, (im * other.re - re * other.im) / size};
}

BigPoint BigPoint::raised(int n) const {
    BigPoint result = *this;
    for (int i = 1; i < n; ++i) result = result * *this;
    return result;
}

double BigPoint::log2() const {
    const double high = std::max(re.log2(), im.log2());
    const double low = std::min(re.log2(), im.log2());
    return is_zero() ? high : high + std::log2(1 + std::exp2(2 * (low - high))) / 2;
}

BigPoint BigPoint::with_bits(long bits) const {
    BigPoint result = *this;
    mpfr_prec_round(result.re.get(), bits, MPFR_RNDN);
    mpfr_prec_round(result.im.get(), bits, MPFR_RNDN);
    return result;
}

}  // namespace juliascope
