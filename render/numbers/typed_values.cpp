#include "render/numbers/typed_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace juliascope {

std::string plain_spelling(std::string_view text) {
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

Decimal parse_decimal(std::string_view text) {
    if (const auto value = Decimal::read(plain_spelling(text))) return *value;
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

Size parse_size(std::string_view text, int max_side) {
    const std::vector<std::string> sides = split(plain_spelling(text), 'x');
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
        [word = plain_spelling(text)](std::string_view name) { return lower_case(name) == word; });
    if (found == names.end()) {
        throw InputError(fmt::format("{} is not one of: {}.", quote(text), join(names, ", ")));
    }
    return static_cast<std::size_t>(found - names.begin());
}

bool parse_switch(std::string_view text) {
    const std::string word = plain_spelling(text);
    constexpr std::array<std::string_view, 2> names{"on", "off"};
    return word == "true" || (word != "false" && parse_choice(text, names) == 0);
}

bool looks_like_number(std::string_view text) {
    const std::string body = plain_spelling(text);
    const std::string bare = body.substr(body.starts_with('-') || body.starts_with('+') ? 1 : 0);
    return bare == "nan" || bare == "inf" || bare == "infinity" ||
           (bare.find_first_of("0123456789") != std::string::npos &&
            bare.find_first_not_of("0123456789.,e+-ij") == std::string::npos);
}

}  // namespace juliascope
