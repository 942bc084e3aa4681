#include "render/deep/fixed_orbit.h"

#include <algorithm>
#include <bit>

namespace juliascope {
namespace {

constexpr int limb_bits = GMP_NUMB_BITS;
static_assert(limb_bits == 64);

mp_size_t limbs_for(long bits) {
    return (bits + limb_bits - 1) / limb_bits + 1;
}

// result = |a - b|. Returns whether a < b.
bool subtract(mp_limb_t* result, const mp_limb_t* a, const mp_limb_t* b, mp_size_t length) {
    const bool is_negative = mpn_cmp(a, b, length) < 0;
    mpn_sub_n(result, is_negative ? b : a, is_negative ? a : b, length);
    return is_negative;
}

}  // namespace

FixedOrbit::Number::Number(const Decimal& value, mp_size_t length)
    : limbs(static_cast<std::size_t>(length)) {
    BigFloat scaled(value, length * limb_bits);
    mpfr_mul_2si(scaled.get(), scaled.get(), (length - 1) * limb_bits, MPFR_RNDN);
    __mpz_struct whole;
    mpz_init(&whole);
    mpfr_get_z(&whole, scaled.get(), MPFR_RNDN);
    std::copy_n(mpz_limbs_read(&whole), std::min(mpz_size(&whole), limbs.size()), limbs.begin());
    is_negative = mpz_sgn(&whole) < 0;
    mpz_clear(&whole);
}

void FixedOrbit::Number::set_to_sum(const mp_limb_t* term, bool term_is_negative,
                                    const Number& addend, mp_size_t length) {
    is_negative = term_is_negative;
    if (term_is_negative == addend.is_negative) {
        mpn_add_n(top(length), term, addend.top(length), length);
    } else if (subtract(top(length), term, addend.top(length), length)) {
        is_negative = !is_negative;
    }
}

// The result is real.
Wide FixedOrbit::Number::rounded(mp_size_t length) const {
    const mp_limb_t* digits = top(length);
    mp_size_t first = length - 1;
    while (first >= 0 && digits[first] == 0) --first;
    if (first < 0) return {};
    const int zeros = std::countl_zero(digits[first]);
    const mp_limb_t next = first > 0 ? digits[first - 1] : 0;
    // 63 bits, since a signed integer converts faster.
    const auto leading = static_cast<std::int64_t>(
        (digits[first] << zeros | next >> 1 >> (limb_bits - 1 - zeros)) >> 1);
    return {{static_cast<double>(is_negative ? -leading : leading) * 0x1p-62, 0},
            static_cast<int>((first + 2 - length) * limb_bits) - 1 - zeros};
}

BigFloat FixedOrbit::Number::exact(mp_size_t length) const {
    __mpz_struct whole;
    BigFloat value(0.0, length * limb_bits);
    mpfr_set_z_2exp(value.get(), mpz_roinit_n(&whole, top(length), is_negative ? -length : length),
                    (1 - length) * limb_bits, MPFR_RNDN);
    return value;
}

FixedOrbit::FixedOrbit(const DecimalPoint& c, const DecimalPoint& start, long max_bits)
    : length_(limbs_for(max_bits)),
      c_re_(c.re, length_),
      c_im_(c.im, length_),
      re_(start.re, length_),
      im_(start.im, length_),
      scratch_(static_cast<std::size_t>(8 * length_)) {}

// Squares z = x + yi with two multiplications, as (x + y)(x - y) + 2xy i.
void FixedOrbit::step(long bits) {
    // An exact z, as on the orbit of c = i, has few limbs that are not 0 at any depth.
    mp_size_t length = length_;
    while (length > 1 && (*re_.top(length) | *im_.top(length)) == 0) --length;
    const mp_size_t next_length = limbs_for(bits);
    // Each product has zeros before it, in case the next z has more limbs than it.
    const auto room = std::ssize(re_.limbs);
    mp_limb_t* real_product = scratch_.data() + room;
    mp_limb_t* imaginary_product = scratch_.data() + 4 * room;
    mp_limb_t* sum = scratch_.data() + 6 * room;
    mp_limb_t* difference = scratch_.data() + 7 * room;

    const mp_limb_t* x = re_.top(length);
    const mp_limb_t* y = im_.top(length);
    mpn_add_n(sum, x, y, length);
    const bool real_is_negative = subtract(difference, x, y, length);
    mpn_mul_n(real_product, sum, difference, length);
    mpn_add_n(sum, x, x, length);
    mpn_mul_n(imaginary_product, sum, y, length);

    const mp_size_t dropped = 2 * length - 1 - next_length;
    im_.set_to_sum(imaginary_product + dropped, re_.is_negative != im_.is_negative, c_im_,
                   next_length);
    re_.set_to_sum(real_product + dropped, real_is_negative, c_re_, next_length);
    length_ = next_length;
}

Wide FixedOrbit::point() const {
    const Wide im = im_.rounded(length_);
    return sum(re_.rounded(length_), {{0, im.digits.re}, im.exponent});
}

Wide FixedOrbit::margin(double escape_radius, Plane plane) const {
    return margin_of({re_.exact(length_), im_.exact(length_)},
                     {c_re_.exact(length_), c_im_.exact(length_)}, escape_radius, plane);
}

}  // namespace juliascope
