#include <fmt/format.h>

#include "render/base/error.h"
#include "render/formats/palette_files.h"
#include "render/numbers/typed_values.h"
#include "render/scene/palette_text.h"

namespace juliascope {
namespace {

// Six bits, stretched to eight.
std::uint8_t packed_channel(char c) {
    constexpr std::string_view digits =
        "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_`abcdefghijklmnopqrstuvwxyz";
    const std::size_t value = digits.find(c);
    if (value == std::string_view::npos)
        throw InputError(fmt::format("colors has {} where a colour should be.", quote({&c, 1})));
    return static_cast<std::uint8_t>(value << 2 | value >> 4);
}

// Takes the colour that `text` starts with.
Rgb take_packed_colour(std::string_view& text) {
    const std::size_t length = text.starts_with('#') ? 7 : 3;
    if (text.size() < length) throw InputError("colors ends in the middle of a colour.");
    const std::string_view code = text.substr(0, length);
    text.remove_prefix(length);
    if (length == 7) return with_name("in colors,", [&] { return parse_colour(code); });
    return {packed_channel(code[0]), packed_channel(code[1]), packed_channel(code[2])};
}

}  // namespace

std::vector<Rgb> read_packed_colours(std::string_view text) {
    std::vector<Rgb> colours;
    std::int64_t blended = 0;
    while (!text.empty()) {
        if (text.starts_with('<')) {
            const std::size_t end = text.find('>');
            if (end == std::string_view::npos || colours.empty() || blended > 0)
                throw InputError("colors has a <n> that is not between two colours.");
            blended = parse_integer(text.substr(1, end - 1), 1, map_size);
            text.remove_prefix(end + 1);
            continue;
        }
        const Rgb next = take_packed_colour(text);
        const Rgb last = colours.empty() ? next : colours.back();
        for (std::int64_t i = 1; i <= blended; ++i)
            colours.push_back(
                mixed(last, next, static_cast<double>(i) / static_cast<double>(blended + 1)));
        colours.push_back(next);
        if (colours.size() > map_size) throw InputError("colors has over 256 colours.");
        blended = 0;
    }
    if (colours.empty() || blended > 0) throw InputError("colors ends before its last colour.");
    return colours;
}

}  // namespace juliascope
