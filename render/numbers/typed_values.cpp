#include "render/numbers/typed_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "render/base/error.h"

namespace juliascope {
namespace {

// Lower case, with the characters that web pages use for minus, times and space made plain.
std::string plain(std::string_view text) {
    constexpr std::array<std::array<std::string_view, 2>, 4> replacements{
        {{"\u2212", "-"}, {"\u2013", "-"}, {"\u00d7", "x"}, {"\u00a0", " "}}};
    std::string result;
    while (!text.empty()) {
        const auto* found =
            std::find_if(replacements.begin(), replacements.end(),
                         [&](const auto& pair) { return text.starts_with(pair[0]); });
        result += found != replacements.end() ? (*found)[1] : text.substr(0, 1);
        text.remove_prefix(found != replacements.end() ? (*found)[0].size() : 1);
    }
    return lower_case(trimmed(result));
}

// One part of a complex number. There may be a space after its sign, as in "- 0.156".
std::optional<Decimal> read_part(std::string_view text, bool bare_sign_is_one = false) {
    text = trimmed(text);
    std::string sign;
    if (text.starts_with('-') || text.starts_with('+')) {
        sign = text.substr(0, 1);
        text = trimmed(text.substr(1));
    }
    return Decimal::read(sign + std::string(text.empty() && bare_sign_is_one ? "1" : text));
}

std::optional<DecimalPoint> read_point(std::string_view text) {
    std::optional<Decimal> re = Decimal();
    std::optional<Decimal> im = Decimal();
    if (const std::size_t comma = text.find(','); comma != std::string_view::npos) {
        re = read_part(text.substr(0, comma));
        im = read_part(text.substr(comma + 1));
    } else if (text.ends_with('i') || text.ends_with('j')) {
        text.remove_suffix(1);
        std::size_t sign = text.find_last_of("+-");
        if (sign != std::string_view::npos && sign > 0 && text[sign - 1] == 'e') {
            sign = text.find_last_of("+-", sign - 1);  // That one belonged to an exponent.
        }
        if (sign == std::string_view::npos) sign = 0;
        if (sign > 0) re = read_part(text.substr(0, sign));
        im = read_part(text.substr(sign), true);
    } else {
        re = read_part(text);
    }
    if (!re || !im) return std::nullopt;
    return DecimalPoint{*re, *im};
}

}  // namespace

Decimal parse_decimal(std::string_view text) {
    if (const auto value = Decimal::read(plain(text))) return *value;
    if (text.size() > Decimal::max_digits) {
        throw InputError(fmt::format("{} has more than {} digits.", quote(text),
                                     with_commas(Decimal::max_digits)));
    }
    const bool comma = text.find(',') != std::string_view::npos;
    throw InputError(fmt::format("{} is not a finite number. Write it like 0.25 or 1e6{}.",
                                 quote(text), comma ? ", with no comma" : ""));
}

double parse_number(std::string_view text, double min, double max) {
    const double value = parse_decimal(text).to_double();
    if (value < min || value > max) {
        throw InputError(fmt::format("{} is outside the range {} to {}.", quote(text), min, max));
    }
    return value;
}

std::int64_t parse_integer(std::string_view text, std::int64_t min, std::int64_t max) {
    const Decimal value = parse_decimal(text);
    if (!value.is_zero() && trimmed(text).ends_with(".000")) {
        throw InputError(
            fmt::format("{} is ambiguous: the dot may mark thousands. Leave it out.", quote(text)));
    }
    if (static_cast<long>(value.digit_count()) > value.magnitude() + 1) {
        throw InputError(fmt::format("{} is not a whole number.", quote(text)));
    }
    return std::llround(parse_number(text, static_cast<double>(min), static_cast<double>(max)));
}

DecimalPoint parse_point(std::string_view text) {
    std::string body = plain(text);
    if (body.starts_with('(') && body.ends_with(')')) {
        body = trimmed(std::string_view(body).substr(1, body.size() - 2));
    }
    const auto commas = std::count(body.begin(), body.end(), ',');
    if (commas > 1 || looks_like_decimal_comma(body) ||
        (commas > 0 && (body.ends_with('i') || body.ends_with('j')))) {
        throw InputError(fmt::format(
            "{} is ambiguous: a comma separates the two parts. Use decimal points, as in "
            "-0.8,0.156.",
            quote(text)));
    }
    const std::optional<DecimalPoint> point = read_point(body);
    if (!point) {
        throw InputError(fmt::format(
            "{} is not a finite complex number. Write it like -0.8,0.156 or -0.8+0.156i.",
            quote(text)));
    }
    if (std::abs(point->re.to_double()) > 1e9 || std::abs(point->im.to_double()) > 1e9) {
        throw InputError(fmt::format("{} has a part outside the range -1e9 to 1e9.", quote(text)));
    }
    return *point;
}

std::string doubt_about_point(std::string_view text) {
    const std::vector<std::string> parts = split(text, ',');
    std::string number = plain(text);
    if (parts.size() != 2 || number.find_first_not_of("0123456789,+-") != std::string::npos)
        return "";
    std::replace(number.begin(), number.end(), ',', '.');
    // 0,1 is the usual way to write i, and 1,0 is the same point either way.
    if (!Decimal::read(number) || parse_decimal(parts[1]).to_double() < 2) return "";
    return fmt::format("{} is read as {}+{}i. If it means {}, write it with a point.", quote(text),
                       parts[0], parts[1], number);
}

Size parse_size(std::string_view text, int max_side) {
    const std::vector<std::string> sides = split(plain(text), 'x');
    try {
        if (sides.size() == 2) {
            return {static_cast<int>(parse_integer(sides[0], 1, max_side)),
                    static_cast<int>(parse_integer(sides[1], 1, max_side))};
        }
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
        // The message below covers a bad side too, and shows the whole text.
    }
    throw InputError(fmt::format("{} is not WIDTHxHEIGHT with each side from 1 to {}.", quote(text),
                                 with_commas(static_cast<std::uint64_t>(max_side))));
}

std::size_t parse_choice(std::string_view text, std::span<const std::string_view> names) {
    const auto found = std::find_if(
        names.begin(), names.end(),
        [word = plain(text)](std::string_view name) { return lower_case(name) == word; });
    if (found == names.end()) {
        throw InputError(fmt::format("{} is not one of: {}.", quote(text), join(names, ", ")));
    }
    return static_cast<std::size_t>(found - names.begin());
}

bool parse_switch(std::string_view text) {
    const std::string word = plain(text);
    constexpr std::array<std::string_view, 2> names{"on", "off"};
    return word == "true" || (word != "false" && parse_choice(text, names) == 0);
}

bool looks_like_number(std::string_view text) {
    const std::string body = plain(text);
    const std::string bare = body.substr(body.starts_with('-') || body.starts_with('+') ? 1 : 0);
    return bare == "nan" || bare == "inf" || bare == "infinity" ||
           (bare.find_first_of("0123456789") != std::string::npos &&
            bare.find_first_not_of("0123456789.,e+-ij") == std::string::npos);
}

}  // namespace juliascope
