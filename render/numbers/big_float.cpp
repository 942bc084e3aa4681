#include "render/numbers/big_float.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "render/base/error.h"
#include "render/base/per_thread.h"

namespace juliascope {
namespace {

// MPFR keeps caches for each thread, and an export's threads come and go.
struct CacheOwner {
    ~CacheOwner() { mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE); }
};

void initialise(mpfr_ptr value, long bits) {
    per_thread<CacheOwner>();
    mpfr_init2(value, bits);
}

}  // namespace

BigFloat::BigFloat(double value, long bits) {
    initialise(&value_, bits);
    mpfr_set_d(&value_, value, MPFR_RNDN);
}

BigFloat::BigFloat(const Decimal& value, long bits) {
    initialise(&value_, bits);
    // MPFR takes '.' as the decimal point in every locale.
    mpfr_set_str(&value_, value.text().c_str(), 10, MPFR_RNDN);
}

BigFloat::BigFloat(const BigFloat& other) {
    initialise(&value_, other.bits());
    mpfr_set(&value_, &other.value_, MPFR_RNDN);
}

BigFloat& BigFloat::operator=(const BigFloat& other) {
    if (this != &other) {
        mpfr_set_prec(&value_, other.bits());
        mpfr_set(&value_, &other.value_, MPFR_RNDN);
    }
    return *this;
}

BigFloat::~BigFloat() {
    mpfr_clear(&value_);
}

BigFloat BigFloat::cos_degrees(double degrees) {
    BigFloat result(degrees);
    mpfr_cosu(&result.value_, &result.value_, 360, MPFR_RNDN);
    return result;
}

BigFloat BigFloat::sin_degrees(double degrees) {
    BigFloat result(degrees);
    mpfr_sinu(&result.value_, &result.value_, 360, MPFR_RNDN);
    return result;
}

BigFloat BigFloat::exp2(double power) {
    BigFloat result(power);
    mpfr_exp2(&result.value_, &result.value_, MPFR_RNDN);
    return result;
}

double BigFloat::log2() const {
    long exponent = 0;
    const double mantissa = mpfr_get_d_2exp(&exponent, &value_, MPFR_RNDN);
    return std::log2(std::abs(mantissa)) + static_cast<double>(exponent);
}

double BigFloat::to_double() const {
    return mpfr_get_d(&value_, MPFR_RNDN);
}

Decimal BigFloat::to_decimal(long digits) const {
    digits = std::min(digits, long{Decimal::max_digits});
    mpfr_exp_t exponent = 0;
    const std::unique_ptr<char, void (*)(char*)> text(
        mpfr_get_str(nullptr, &exponent, 10, static_cast<std::size_t>(digits), &value_, MPFR_RNDN),
        mpfr_free_str);
    if (auto value = Decimal::read(fmt::format("{}e{}", text.get(), exponent - digits)))
        return *value;
    throw InputError("a number comes out far too large or too small.");
}

Decimal BigFloat::to_place(long place) const {
    const Decimal rough = to_decimal(20);
    const long digits = rough.magnitude() - place + 1;
    return rough.is_zero() || digits < 1 ? Decimal() : to_decimal(digits);
}

BigFloat BigFloat::apply(Operation operation, const BigFloat& other) const {
    BigFloat result(0.0, std::max(bits(), other.bits()));
    operation(&result.value_, &value_, &other.value_, MPFR_RNDN);
    return result;
}

long BigFloat::bits() const {
    return mpfr_get_prec(&value_);
}

bool BigFloat::is_zero() const {
    return mpfr_zero_p(&value_);
}

}  // namespace juliascope
