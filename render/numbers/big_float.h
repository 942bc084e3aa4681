// An owning MPFR number, for the few sums that need more digits or range than double has.
#pragma once

#include <mpfr.h>

#include <algorithm>
#include <cmath>

#include "render/numbers/decimal.h"

namespace juliascope {

class BigFloat {
public:
    // Enough for any result that is then rounded to double.
    static constexpr long default_bits = 256;

    explicit BigFloat(double value, long bits = default_bits);
    explicit BigFloat(const Decimal& value, long bits = default_bits);
    BigFloat(const BigFloat& other);
    BigFloat& operator=(const BigFloat& other);
    ~BigFloat();

    // Exact at multiples of 90 degrees.
    static BigFloat cos_degrees(double degrees);
    static BigFloat sin_degrees(double degrees);

    // Bits that hold `digits` decimal digits, with room to spare.
    static long bits_for(long digits) { return default_bits + digits * 10 / 3; }

    // 2^power, for any power.
    static BigFloat exp2(double power);

    [[nodiscard]] long bits() const;
    [[nodiscard]] bool is_zero() const;
    [[nodiscard]] double to_double() const;
    // log₂|x|, which is minus infinity for 0.
    [[nodiscard]] double log2() const;

    // Rounded to `digits` significant digits. Throws InputError if no Decimal can hold it.
    [[nodiscard]] Decimal to_decimal(long digits) const;

    // Rounded to a multiple of 10^place.
    [[nodiscard]] Decimal to_place(long place) const;

    // A result is as precise as the more precise operand.
    BigFloat operator+(const BigFloat& other) const { return apply(mpfr_add, other); }
    BigFloat operator-(const BigFloat& other) const { return apply(mpfr_sub, other); }
    BigFloat operator*(const BigFloat& other) const { return apply(mpfr_mul, other); }
    BigFloat operator/(const BigFloat& other) const { return apply(mpfr_div, other); }
    bool operator<(const BigFloat& other) const { return mpfr_less_p(&value_, &other.value_) != 0; }

    // For a loop that cannot afford a new number at each operation.
    [[nodiscard]] mpfr_ptr get() { return &value_; }
    [[nodiscard]] mpfr_srcptr get() const { return &value_; }

private:
    using Operation = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
    [[nodiscard]] BigFloat apply(Operation operation, const BigFloat& other) const;

    __mpfr_struct value_{};
};

// log₂(2^a + 2^b), for sizes beyond the range of a double. One of them may be minus infinity.
inline double log_of_sum(double a, double b) {
    return std::max(a, b) + std::log2(1 + std::exp2(-std::abs(a - b)));
}

}  // namespace juliascope
