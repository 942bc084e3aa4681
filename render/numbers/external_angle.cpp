#include "render/numbers/external_angle.h"

#include <fmt/format.h>
#include <gmp.h>

#include <algorithm>
#include <cstring>

#include "render/numbers/typed_values.h"

namespace juliascope {
namespace {

// An owning GMP fraction.
class Rational {
public:
    explicit Rational(const std::string& text = "0") {
        mpq_init(&value_);
        mpq_set_str(&value_, text.c_str(), 10);
    }
    Rational(const Rational&) = delete;
    Rational& operator=(const Rational&) = delete;
    ~Rational() { mpq_clear(&value_); }

    mpq_ptr get() { return &value_; }
    mpz_ptr top() { return mpq_numref(&value_); }
    mpz_ptr bottom() { return mpq_denref(&value_); }

    // In lowest terms, and with whole turns dropped.
    std::string text_as_angle() {
        mpz_mod(top(), top(), bottom());
        mpq_canonicalize(&value_);
        std::string text(mpz_sizeinbase(top(), 10) + mpz_sizeinbase(bottom(), 10) + 3, '\0');
        text.resize(std::strlen(mpq_get_str(text.data(), 10, &value_)));
        return text;
    }

private:
    __mpq_struct value_{};
};

bool consists_of(std::string_view text, std::string_view characters) {
    return text.find_first_not_of(characters) == std::string_view::npos;
}

[[noreturn]] void refuse_angle(std::string_view text) {
    throw InputError(fmt::format(
        "{} is no angle from 0 to 1. Write turns as 1/7, as 0.25, or in binary as .0(01).",
        quote(text)));
}

AngleDigits read_binary_angle(std::string_view text) {
    if (text.starts_with("0.")) text.remove_prefix(1);
    const std::size_t open = text.find('(');
    if (!text.starts_with('.') || open == std::string_view::npos || open + 2 >= text.size())
        refuse_angle(text);
    const std::string digits =
        std::string(text.substr(1, open - 1)).append(text, open + 1, text.size() - open - 2);
    if (!consists_of(digits, "01")) refuse_angle(text);
    AngleDigits expansion{2, {}, open - 1};
    for (const char digit : digits) expansion.digits.push_back(digit == '1' ? 1 : 0);
    return expansion;
}

}  // namespace

double AngleDigits::after(std::size_t steps) const {
    double turns = 0;
    for (std::size_t place = steps + 56; place-- > steps;) turns = (digit(place) + turns) / base;
    return turns;
}

ExternalAngle::ExternalAngle(std::string_view text) {
    constexpr std::size_t longest_text = 4 * max_angle_digits;  // For a fraction in base 64.
    const std::string plain = plain_spelling(text);
    if (plain.size() > longest_text)
        throw InputError(fmt::format("{} has over {} characters.", quote(text), longest_text));
    if (plain.ends_with(')')) {
        *this = ExternalAngle(read_binary_angle(plain));
        return;
    }
    std::string top = plain;
    std::string bottom = "1";
    if (const std::size_t slash = plain.find('/'); slash != std::string::npos) {
        top = trimmed(plain.substr(0, slash));
        bottom = trimmed(plain.substr(slash + 1));
    } else if (const std::size_t point = plain.find('.'); point != std::string::npos) {
        top.erase(point, 1);
        bottom.append(top.size() - point, '0');
    }
    if (top.empty() || !consists_of(top + bottom, "0123456789") || consists_of(bottom, "0"))
        refuse_angle(text);
    Rational value(top + "/" + bottom);
    if (mpz_cmp(value.top(), value.bottom()) > 0) refuse_angle(text);
    fraction_ = value.text_as_angle();
}

// With all the digits as the whole number A and the preperiod's as B, it is (A − B) / (nˡ⁺ᵖ − nˡ).
ExternalAngle::ExternalAngle(const AngleDigits& expansion) {
    Rational all;
    Rational early;
    const auto base = static_cast<unsigned long>(expansion.base);
    for (std::size_t place = 0; place < expansion.digits.size(); ++place) {
        if (place == expansion.preperiod) mpq_set(early.get(), all.get());
        mpz_mul_ui(all.top(), all.top(), base);
        mpz_add_ui(all.top(), all.top(), expansion.digits[place]);
        mpz_mul_ui(all.bottom(), all.bottom(), base);
    }
    mpz_sub(all.top(), all.top(), early.top());
    mpz_sub(all.bottom(), all.bottom(), early.bottom());
    fraction_ = all.text_as_angle();
}

// Long division. The digits repeat from where the denominator shares no factor with the base.
AngleDigits ExternalAngle::in_base(int base) const {
    const auto factor = static_cast<unsigned long>(base);
    AngleDigits expansion{base, {}, 0};
    Rational angle(fraction_);
    Rational whole;
    Rational first_repeating;
    bool repeats = false;
    do {
        if (!repeats && mpz_gcd_ui(nullptr, angle.bottom(), factor) == 1) {
            repeats = true;
            expansion.preperiod = expansion.digits.size();
            mpq_set(first_repeating.get(), angle.get());
        }
        if (expansion.digits.size() == max_angle_digits) {
            throw InputError(fmt::format(
                "the angle {} takes over {} digits to repeat in base {}. Write it as an exact "
                "fraction, such as 1/3 for 0.33333.",
                quote(fraction_), with_commas(max_angle_digits), base));
        }
        mpz_mul_ui(angle.top(), angle.top(), factor);
        mpz_fdiv_qr(whole.top(), angle.top(), angle.top(), angle.bottom());
        expansion.digits.push_back(static_cast<std::uint8_t>(mpz_get_ui(whole.top())));
        if (!repeats) mpq_canonicalize(angle.get());
    } while (!repeats || mpz_cmp(angle.top(), first_repeating.top()) != 0);
    return expansion;
}

bool ExternalAngle::operator<(const ExternalAngle& other) const {
    return mpq_cmp(Rational(fraction_).get(), Rational(other.fraction_).get()) < 0;
}

ExternalAngles parse_angles(std::string_view text) {
    const std::string plain = plain_spelling(text);
    if (plain == "none") return {};
    std::string list = replaced(plain, ",", " ");
    list = replaced(replaced(list, " /", "/"), "/ ", "/");
    const std::vector<std::string> words = words_of(list, max_rays + 1);
    if (words.size() > max_rays)
        throw InputError(fmt::format("{} has over {} angles.", quote(text), max_rays));
    ExternalAngles angles;
    for (const std::string& word : words) {
        const ExternalAngle angle(word);
        if (std::ranges::count(angles, angle) == 0) angles.push_back(angle);
    }
    return angles;
}

std::string angles_text(const ExternalAngles& angles, std::string_view separator) {
    std::string text;
    for (const ExternalAngle& angle : angles)
        text.append(text.empty() ? "" : separator).append(angle.text());
    return text;
}

std::vector<Decimal> parse_potentials(std::string_view text) {
    constexpr std::size_t most_potentials = 64;
    if (text == "on") return {};
    std::vector<Decimal> potentials;
    for (const std::string& word : words_of(replaced(text, ",", " "), most_potentials + 1)) {
        const std::optional<Decimal> potential = Decimal::read(word);
        if (!potential || potential->is_zero() || potential->is_negative() ||
            potential->to_double() > 20 || potential->digit_count() > max_angle_digits) {
            throw InputError(fmt::format(
                "{} is not on, off, or potentials above 0 and up to 20, such as 0.5,0.1.",
                quote(text)));
        }
        potentials.push_back(*potential);
    }
    if (potentials.size() > most_potentials)
        throw InputError(fmt::format("{} has over {} potentials.", quote(text), most_potentials));
    return potentials;
}

}  // namespace juliascope
