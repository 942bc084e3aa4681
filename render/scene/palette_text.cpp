#include "render/scene/palette_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "render/base/error.h"
#include "render/numbers/typed_values.h"

namespace juliascope {

Rgb parse_colour(std::string_view text) {
    std::string_view digits = trimmed(text);
    if (digits.starts_with('#')) digits.remove_prefix(1);
    std::uint32_t hex = 0;
    const char* start = std::to_address(digits.begin());
    const char* end = start + digits.size();
    if (digits.size() != 6 || std::from_chars(start, end, hex, 16).ptr != end) {
        throw InputError(
            fmt::format("{} is not a colour. Write six hex digits, as in ff8800.", quote(text)));
    }
    return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
            static_cast<std::uint8_t>(hex)};
}

std::string colour_text(Rgb colour) {
    return fmt::format("#{:02x}{:02x}{:02x}", colour.r, colour.g, colour.b);
}

std::vector<PaletteStop> parse_stops(std::string_view text) {
    const auto count = static_cast<std::size_t>(std::count(text.begin(), text.end(), ',')) + 1;
    if (count > max_palette_stops) {
        throw InputError(fmt::format("{} has {} colours, and the limit is {}.", quote(text), count,
                                     max_palette_stops));
    }
    std::vector<PaletteStop> stops;
    for (const std::string_view part : split(text, ',')) {
        const std::size_t colon = part.find(':');
        const double position = colon == std::string_view::npos
                                    ? static_cast<double>(stops.size()) / static_cast<double>(count)
                                    : parse_number(part.substr(0, colon), 0, 1);
        if (position >= 1 || (!stops.empty() && position < stops.back().position)) {
            throw InputError(fmt::format(
                "{} is out of order. Positions must rise, and stay below 1.", quote(part)));
        }
        stops.push_back({position, parse_colour(part.substr(colon + 1))});
    }
    return stops;
}

std::string stop_text(const PaletteStop& stop) {
    return Decimal::shortest(stop.position).text() + ":" + colour_text(stop.colour);
}

Palette parse_palette(std::string_view text) {
    if (text.find_first_of("#,:") != std::string_view::npos) return {"custom", parse_stops(text)};
    return palettes()[parse_choice(text, palette_names())];
}

std::string palette_text(const Palette& palette) {
    for (const Palette& built_in : palettes()) {
        if (built_in.stops == palette.stops) return built_in.name;
    }
    std::string text;
    for (const PaletteStop& stop : palette.stops) text += "," + stop_text(stop);
    return text.substr(1);
}

}  // namespace juliascope
