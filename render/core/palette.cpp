#include "render/core/palette.h"

#include <algorithm>
#include <cmath>

#include "render/core/text.h"

namespace juliascope {
namespace {

Palette evenly(std::string name, std::initializer_list<std::uint32_t> colours) {
    Palette palette{std::move(name), {}};
    for (const std::uint32_t hex : colours) {
        const double position =
            static_cast<double>(palette.stops.size()) / static_cast<double>(colours.size());
        palette.stops.push_back(
            {position,
             {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
              static_cast<std::uint8_t>(hex)}});
    }
    return palette;
}

// A cubic from b to c that keeps its slope across the stops, where a straight line would show a
// crease. It never overshoots, since the slope at a peak is 0.
double blend(double a, double b, double c, double d, double t) {
    const auto slope = [](double before, double after) {
        return before * after > 0 ? 2 * before * after / (before + after) : 0;
    };
    const double rise = c - b;
    const double leaving = slope(b - a, rise);
    const double arriving = slope(rise, d - c);
    return b + t * (leaving +
                    t * (3 * rise - 2 * leaving - arriving + t * (leaving + arriving - 2 * rise)));
}

Rgb colour_at(const std::vector<PaletteStop>& stops, double position) {
    const auto later = std::upper_bound(
        stops.begin(), stops.end(), position,
        [](double value, const PaletteStop& stop) { return value < stop.position; });
    const std::size_t count = stops.size();
    const auto next = static_cast<std::size_t>(later - stops.begin());
    const auto stop = [&](std::size_t ahead) {
        return stops[(next + ahead + 2 * count - 2) % count];
    };
    const double from = stop(1).position - (next == 0 ? 1 : 0);
    const double to = stop(2).position + (next == count ? 1 : 0);
    const double t = (position - from) / (to - from);
    const auto channel = [&](std::uint8_t Rgb::*part) {
        return static_cast<std::uint8_t>(
            std::lround(blend(stop(0).colour.*part, stop(1).colour.*part, stop(2).colour.*part,
                              stop(3).colour.*part, t)));
    };
    return {channel(&Rgb::r), channel(&Rgb::g), channel(&Rgb::b)};
}

}  // namespace

const std::vector<Palette>& palettes() {
    static const std::vector<Palette> all{
        evenly("nebula",
               {0x070b1e, 0x14306b, 0x2b83c6, 0xbfe9f2, 0xfff3c9, 0xf6a63b, 0xb8432f, 0x451542}),
        evenly("ember", {0x0b0407, 0x4a0d1c, 0xb5281b, 0xf58220, 0xffe9a8, 0xe0702a, 0x5e1630}),
        evenly("lagoon", {0x03141c, 0x06424f, 0x0f9a94, 0x9ff0cf, 0xfdfbe3, 0x58b7d8, 0x173f7a}),
        evenly("orchid", {0x0e0719, 0x3a1670, 0x9a35b0, 0xf583b4, 0xffeedd, 0x8fb4f5, 0x2d3591}),
        evenly("silver", {0x08090b, 0x555b66, 0xf6f7f9, 0x6b717c}),
    };
    return all;
}

std::vector<std::string_view> palette_names() {
    std::vector<std::string_view> names;
    for (const Palette& palette : palettes()) names.emplace_back(palette.name);
    return names;
}

Palette parse_palette(std::string_view text) {
    return palettes()[parse_choice(text, palette_names())];
}

std::vector<Rgb> sample_palette(const Palette& palette, std::size_t count) {
    std::vector<Rgb> colours(count);
    for (std::size_t i = 0; i < count; ++i) {
        colours[i] = colour_at(palette.stops, static_cast<double>(i) / static_cast<double>(count));
    }
    return colours;
}

double to_linear(double srgb) {
    return srgb <= 0.04045 ? srgb / 12.92 : std::pow((srgb + 0.055) / 1.055, 2.4);
}

double to_srgb(double linear) {
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
}

}  // namespace juliascope
