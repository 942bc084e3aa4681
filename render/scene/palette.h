// Palettes: colours placed around a loop, and blended in between.
#pragma once

#include <array>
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

constexpr std::size_t max_palette_stops = 1024;

// The built-in palettes. The first is the default.
const std::vector<Palette>& palettes();
std::vector<std::string_view> palette_names();
// What a built-in palette is good for, if anything in particular.
std::string_view palette_note(std::string_view name);

// Dark at its start and bright halfway, like most of the built-in ones.
Palette random_palette(unsigned seed);
Palette even_palette(std::string name, const std::vector<Rgb>& colours);
Rgb mixed(Rgb from, Rgb to, double t);
// An offset into a palette, moved on by `turns` and kept from 0 up to 1.
double turned_offset(double offset, double turns);
// The hue is in turns, and the others run from 0 to 1.
Rgb from_hsv(double hue, double saturation, double value);

// The colours at `count` even steps around the loop.
std::vector<Rgb> sample_palette(const Palette& palette, std::size_t count);
// The colour at a position, with red, green and blue from 0 to 255 and not rounded.
std::array<double, 3> colour_at(const Palette& palette, double position);

}  // namespace juliascope
