// Reads the values that people type. Nothing here depends on the locale. Each function throws
// InputError with a message that starts with the text, so that a caller can put a name before it.
#pragma once

#include "render/base/error.h"
#include "render/base/size.h"
#include "render/base/text.h"
#include "render/numbers/decimal.h"

namespace juliascope {

// Calls `read`, and puts `name`, such as a flag or a key, before the message of its InputError.
template <typename Read>
auto with_name(std::string_view name, const Read& read) {
    try {
        return read();
    } catch (const InputError& error) {
        throw InputError(std::string(name) + " " + error.what());
    }
}

constexpr int max_image_side = 1'000'000;

// Trimmed and in lower case, with what web pages use for minus, times and space made plain.
std::string plain_spelling(std::string_view text);

Decimal parse_decimal(std::string_view text);
double parse_number(std::string_view text, double min, double max);

// "1000" or "1e6".
std::int64_t parse_integer(std::string_view text, std::int64_t min, std::int64_t max);

// A centre or a c that never ends, as 1/3, is worked out to at least this many decimal places. They
// serve views down to 1e-10000 wide: an orbit that comes near 0 squares that.
constexpr long center_places = 10'100;
constexpr long c_places = 20'100;

// The places for a view of that span. Only a deeper view gets more, since they make a scene long
// and every change of it slow.
long center_places_for(const Decimal& span);
long c_places_for(const Decimal& span);

// "-0.8,0.156", "-0.8+0.156i", or any constant expression, such as "0.7885*exp(i*pi/2)". Each part
// is within ±1e9.
DecimalPoint parse_point(std::string_view text, long places = c_places);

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

}  // namespace juliascope
