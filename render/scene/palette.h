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

// Between two stops, sRGB's own values pass through muddy darks and uneven hues. In Oklab, equal
// steps look equal.
enum class Blend { oklab, srgb };
constexpr std::array<std::string_view, 2> blend_names{"oklab", "srgb"};

// How a palette's stops are used.
struct PaletteStyle {
    Blend blend = Blend::oklab;
    bool reversed = false;
    double hue_deg = 0;

    bool operator==(const PaletteStyle&) const = default;
};

constexpr std::size_t max_palette_stops = 1024;

// The built-in palettes. The first is the default.
const std::vector<Palette>& palettes();
std::vector<std::string_view> palette_names();
// What a built-in palette is good for, if anything in particular.
std::string_view palette_note(std::string_view name);

// The seed also picks a kind of palette, such as two tones, pastels or metals.
Palette random_palette(unsigned seed);

Palette even_palette(std::string name, const std::vector<Rgb>& colours);
Rgb mixed(Rgb from, Rgb to, double t);
// An offset into a palette, moved on by `turns` and kept from 0 up to 1.
double turned_offset(double offset, double turns);
// The hue is in turns, and the others run from 0 to 1.
Rgb from_hsv(double hue, double saturation, double value);

// The palette with its stops reversed and their hues turned, as the style asks.
Palette restyled(Palette palette, const PaletteStyle& style);

// The colours at `count` even steps around the loop, with red, green and blue from 0 to 255 and not
// rounded.
std::vector<std::array<double, 3>> exact_colours(const Palette& palette, const PaletteStyle& style,
                                                 std::size_t count);

// The same, rounded.
std::vector<Rgb> sample_palette(const Palette& palette, const PaletteStyle& style,
                                std::size_t count);

}  // namespace juliascope
