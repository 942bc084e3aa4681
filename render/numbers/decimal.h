// A decimal number that keeps every digit it was given. Scenes hold their coordinates in this form,
// so a view that is written as text and read again is the same view. BigFloat does the arithmetic.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace juliascope {

class Decimal {
public:
    static constexpr std::size_t max_digits = 250'000;

    Decimal() = default;  // Zero.

    // For literals in the code. Throws std::invalid_argument if `text` is no number.
    explicit Decimal(std::string_view text);

    // Reads "-12.5", ".4" or "1e-400", whatever the locale. Anything else gives no value.
    static std::optional<Decimal> read(std::string_view text);

    // The shortest decimal that rounds to `value`, which must be finite.
    static Decimal shortest(double value);

    [[nodiscard]] std::string text() const;
    [[nodiscard]] double to_double() const { return nearest_; }
    [[nodiscard]] bool is_zero() const { return digits_.empty(); }
    [[nodiscard]] bool is_negative() const { return negative_; }
    [[nodiscard]] std::size_t digit_count() const { return digits_.size(); }

    // The power of ten of the first digit: 2 for 345, and -3 for 0.007.
    [[nodiscard]] long magnitude() const { return magnitude_; }

    bool operator==(const Decimal&) const = default;

private:
    bool negative_ = false;
    std::string digits_;  // With no zero at either end.
    long magnitude_ = 0;
    double nearest_ = 0;
};

// Whether text such as "0,285" or "-1,25" is likelier one number than two.
bool looks_like_decimal_comma(std::string_view text);

struct DecimalPoint {
    Decimal re;
    Decimal im;

    // In a form that parse_point() cannot take for one number with a decimal comma.
    [[nodiscard]] std::string text() const;
    bool operator==(const DecimalPoint&) const = default;
};

}  // namespace juliascope
