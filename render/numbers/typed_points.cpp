// The points of typed_values.h. Plain numbers keep every digit. Anything else is an expression.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "render/numbers/constant.h"
#include "render/numbers/typed_values.h"

namespace juliascope {
namespace {

constexpr long spare_places = 100;  // Beyond those that a view needs.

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

[[noreturn]] void refuse_comma(std::string_view text) {
    throw InputError(fmt::format(
        "{} is ambiguous: a comma separates the two parts. Use decimal points, as in -0.8,0.156.",
        quote(text)));
}

// "c = 0.3" is 0.3.
std::string_view without_name(std::string_view text) {
    const std::size_t equals = text.find('=');
    const std::string name = plain_spelling(text.substr(0, equals));
    const bool named = name == "c" || name == "k" || name == "center" || name == "centre";
    return named && equals != std::string_view::npos ? trimmed(text.substr(equals + 1)) : text;
}

// True for the comma in "0,5*pi", and false for those in "3/4,1/8", "0,0.5*pi" and "[0,1]".
bool may_be_decimal_comma(std::string_view text, std::size_t comma) {
    constexpr std::string_view digits = "0123456789";
    const std::size_t start = text.substr(0, comma).find_last_not_of(digits) + 1;
    const std::size_t end = std::min(text.find_first_not_of(digits, comma + 1), text.size());
    const auto has = [&](std::size_t at, std::string_view characters) {
        return at < text.size() && characters.find(text[at]) != std::string_view::npos;
    };
    return start < comma && end > comma + 1 && !has(start - 1, "./") && !has(end, ".)]}");
}

// As numpy and MATLAB print a pair: "[-0.8 -0.156]". It could also be a subtraction.
bool is_spaced_pair(std::string_view text) {
    const std::size_t start = text.find_first_not_of("([{");
    if (start == std::string_view::npos) return false;
    const std::vector<std::string> words =
        words_of(text.substr(start, text.find_last_not_of(")]}") + 1 - start));
    return words.size() == 2 && Decimal::read(words[0]) && Decimal::read(words[1]);
}

DecimalPoint worked_out(std::string_view text, long places) {
    const Expression expression = parse_expression(text, variables());
    for (const Expression::Node& node : expression.nodes) {
        places = std::max(places,
                          static_cast<long>(node.number.digit_count()) - node.number.magnitude());
    }
    places = std::min(places, static_cast<long>(Decimal::max_digits) - 10);

    const Constants values = constants_of(expression, places);
    const auto value = [&](std::size_t node) { return values[node].value_or(BigPoint{}); };
    for (const Expression::Node& node : expression.nodes) {
        if (node.term != Term::add || text[node.position] != ',') continue;
        if (!value(node.operands[0]).im.is_zero() || !value(node.operands[1]).re.is_zero())
            refuse_comma(text);
        if (may_be_decimal_comma(text, node.position)) {
            throw InputError(fmt::format(
                "{} is ambiguous. If the comma separates the two parts, put a space after it. If "
                "not, use a decimal point.",
                quote(text)));
        }
    }
    const BigPoint result = value(values.size() - 1);
    return {result.re.to_place(-places), result.im.to_place(-places)};
}

}  // namespace

long center_places_for(const Decimal& span) {
    return std::max(center_places, spare_places - span.magnitude());
}

long c_places_for(const Decimal& span) {
    return std::max(c_places, spare_places - 2 * span.magnitude());
}

DecimalPoint parse_point(std::string_view text, long places) {
    std::string body = plain_spelling(without_name(text));
    if (body.starts_with('(') && body.ends_with(')') && body.find(')') == body.size() - 1)
        body = trimmed(std::string_view(body).substr(1, body.size() - 2));
    const bool several_commas = std::ranges::count(body, ',') > 1;
    if (looks_like_decimal_comma(body) || (several_commas && body.find('(') == std::string::npos))
        refuse_comma(text);

    std::optional<DecimalPoint> point = read_point(body);
    if (!point && looks_like_number(body) &&
        body.find_first_of("0123456789") == std::string::npos) {
        throw InputError(fmt::format(
            "{} is not a finite complex number. Write it like -0.8,0.156 or -0.8+0.156i.",
            quote(text)));
    }
    if (is_spaced_pair(body)) {
        throw InputError(fmt::format(
            "{} has only a space between two numbers. Put a comma between the two parts, as in "
            "-0.8,-0.156.",
            quote(text)));
    }
    if (!point) point = worked_out(without_name(text), places);
    if (std::abs(point->re.to_double()) > 1e9 || std::abs(point->im.to_double()) > 1e9) {
        throw InputError(fmt::format("{} has a part outside the range -1e9 to 1e9.", quote(text)));
    }
    return *point;
}

std::string doubt_about_point(std::string_view text) {
    text = without_name(text);
    const std::vector<std::string> parts = split(text, ',');
    std::string number = plain_spelling(text);
    if (parts.size() != 2 || number.find_first_not_of("0123456789,+-") != std::string::npos)
        return "";
    std::replace(number.begin(), number.end(), ',', '.');
    // 0,1 is the usual way to write i, and 1,0 is the same point either way.
    if (!Decimal::read(number) || parse_decimal(parts[1]).to_double() < 2) return "";
    return fmt::format("{} is read as {}+{}i. If it means {}, write it with a point.", quote(text),
                       parts[0], parts[1], number);
}

}  // namespace juliascope
