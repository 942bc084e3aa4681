#include "render/numbers/decimal.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <stdexcept>

#include "render/numbers/big_float.h"

namespace juliascope {
namespace {

constexpr long max_magnitude = 1'000'000;

bool all_digits(std::string_view text) {
    return std::all_of(text.begin(), text.end(), [](char c) { return c >= '0' && c <= '9'; });
}

// Removes a leading sign, and tells whether it was a minus.
bool take_sign(std::string_view& text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    return negative;
}

std::optional<long> read_exponent(std::string_view text) {
    const bool negative = take_sign(text);
    long value = 0;
    const auto result = std::from_chars(text.data(), text.data() + text.size(), value);
    if (!all_digits(text) || result.ec != std::errc{} || value > 2 * max_magnitude)
        return std::nullopt;
    return negative ? -value : value;
}

}  // namespace

Decimal::Decimal(std::string_view text) {
    const std::optional<Decimal> value = read(text);
    if (!value) throw std::invalid_argument(fmt::format("'{}' is not a decimal number", text));
    *this = *value;
}

std::optional<Decimal> Decimal::read(std::string_view text) {
    const bool negative = take_sign(text);
    const std::size_t e = text.find_first_of("eE");
    const auto exponent = e == std::string_view::npos ? 0 : read_exponent(text.substr(e + 1));
    std::string digits(text.substr(0, e));
    const std::size_t point = std::min(digits.find('.'), digits.size());
    digits.erase(point, 1);
    if (!exponent || digits.empty() || !all_digits(digits)) {
        return std::nullopt;
    }

    Decimal value;
    const std::size_t first = digits.find_first_not_of('0');
    if (first == std::string::npos) return value;
    value.negative_ = negative;
    value.digits_ = digits.substr(first, digits.find_last_not_of('0') + 1 - first);
    value.magnitude_ = *exponent + static_cast<long>(point) - static_cast<long>(first) - 1;
    // The limits are on the value, not on its spelling, so that text() can always be read again.
    if (value.digits_.size() > max_digits || std::abs(value.magnitude_) > max_magnitude)
        return std::nullopt;
    value.nearest_ = BigFloat(value, std::numeric_limits<double>::digits).to_double();
    return value;
}

Decimal Decimal::shortest(double value) {
    return Decimal(fmt::format("{}", value));
}

std::string Decimal::text() const {
    if (is_zero()) return "0";
    std::string text = digits_;
    if (magnitude_ < -5 || magnitude_ > 9) {
        if (text.size() > 1) text.insert(1, ".");
        text += fmt::format("e{}", magnitude_);
    } else if (magnitude_ < 0) {
        text.insert(0, "0." + std::string(static_cast<std::size_t>(-magnitude_ - 1), '0'));
    } else {
        const auto whole = static_cast<std::size_t>(magnitude_ + 1);
        if (text.size() > whole) {
            text.insert(whole, ".");
        } else {
            text.resize(whole, '0');
        }
    }
    return negative_ ? "-" + text : text;
}

bool looks_like_decimal_comma(std::string_view text) {
    if (take_sign(text) && text.starts_with("0,")) return true;  // Nobody writes minus zero.
    return (text.starts_with("0,") || text.starts_with("1,")) && text.size() > 3 &&
           all_digits(text.substr(2));
}

std::string DecimalPoint::text() const {
    const std::string plain = re.text() + "," + im.text();
    return looks_like_decimal_comma(plain) ? plain + ".0" : plain;
}

}  // namespace juliascope
