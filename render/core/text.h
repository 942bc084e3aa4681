// Reads the values that people type. Nothing here depends on the locale. Each function throws
// InputError with a message that starts with the text, so that a caller can put a name before it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "render/core/decimal.h"
#include "render/core/size.h"

namespace juliascope {

constexpr int max_image_side = 1'000'000;

Decimal parse_decimal(std::string_view text);
double parse_number(std::string_view text, double min, double max);

// "1000" or "1e6".
std::int64_t parse_integer(std::string_view text, std::int64_t min, std::int64_t max);

// "-0.8,0.156", "(-0.8, 0.156)", "-0.8+0.156i", "0.156j", "i" or "-1"; each part within ±1e9.
DecimalPoint parse_point(std::string_view text);

// A warning if a valid point, such as "0,5", may be one number with a decimal comma. Else empty.
std::string doubt_about_point(std::string_view text);

// "1920x1080".
Size parse_size(std::string_view text, int max_side = max_image_side);

// The position of `text` among `names`, in any letter case.
std::size_t parse_choice(std::string_view text, std::span<const std::string_view> names);

// For an enumeration whose values are the positions of their names.
template <typename Enum>
Enum parse_enum(std::string_view text, std::span<const std::string_view> names) {
    return static_cast<Enum>(parse_choice(text, names));
}

// "on" or "off"; also "true" or "false".
bool parse_switch(std::string_view text);

// Whether `text` is a number or is meant as one, as "-.4" and "nan" are.
bool looks_like_number(std::string_view text);

std::string_view trimmed(std::string_view text);
// Each part is trimmed.
std::vector<std::string> split(std::string_view text, char separator);
// The first `most` runs of characters between white space.
std::vector<std::string> words_of(std::string_view text, std::size_t most = 1000);
std::string join(std::span<const std::string_view> words, std::string_view separator);
std::string lower_case(std::string_view text);

// Valid UTF-8 of at most `max_bytes` and an ellipsis, with "?" for anything that could steer a
// terminal or reverse a line.
std::string plain_text(std::string_view text, std::size_t max_bytes = 200);
// `text` as one word for a POSIX shell.
std::string shell_word(std::string_view text);

// `text` in quotes, fit for a one-line message: shortened, and with no control characters.
std::string quote(std::string_view text);

// 1234567 as "1,234,567".
std::string with_commas(std::uint64_t number);

}  // namespace juliascope
