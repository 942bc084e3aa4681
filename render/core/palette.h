// Palettes: colours placed around a loop, and blended in between.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace juliascope {

// An sRGB colour.
struct Rgb {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;

    bool operator==(const Rgb&) const = default;
};

struct PaletteStop {
    double position = 0;  // From 0 up to 1, which is 0 again.
    Rgb colour;

    bool operator==(const PaletteStop&) const = default;
};

struct Palette {
    std::string name;
    std::vector<PaletteStop> stops;  // At least one, in rising order.

    bool operator==(const Palette&) const = default;
};

// The built-in palettes. The first is the default.
const std::vector<Palette>& palettes();
std::vector<std::string_view> palette_names();

// Throws InputError if no built-in palette has that name.
Palette parse_palette(std::string_view text);

// The colours at `count` even steps around the loop.
std::vector<Rgb> sample_palette(const Palette& palette, std::size_t count);

// Between sRGB's values and amounts of light, both from 0 to 1.
double to_linear(double srgb);
double to_srgb(double linear);

}  // namespace juliascope
