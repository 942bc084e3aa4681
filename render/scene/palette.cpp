#include "render/scene/palette.h"

#include <algorithm>
#include <cmath>
#include "render/scene/oklab.h"

namespace juliascope {
namespace {

// A cubic from b to c that has no kink at the stops, where straight lines would show a crease.
// It never overshoots, since its derivative at a peak is 0.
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

// `values` are the colours of the stops, in the space in which they are blended.
Triple value_at(const std::vector<PaletteStop>& stops, const std::vector<Triple>& values,
                double position) {
    const auto later = std::upper_bound(
        stops.begin(), stops.end(), position,
        [](double value, const PaletteStop& stop) { return value < stop.position; });
    const std::size_t count = stops.size();
    const auto next = static_cast<std::size_t>(later - stops.begin());
    const auto stop = [&](std::size_t ahead) { return (next + ahead + 2 * count - 2) % count; };

    const double from = stops[stop(1)].position - (next == 0 ? 1 : 0);
    const double to = stops[stop(2)].position + (next == count ? 1 : 0);
    const double t = (position - from) / (to - from);
    const std::array near{values[stop(0)], values[stop(1)], values[stop(2)], values[stop(3)]};
    const auto part = [&](std::size_t i) {
        return blend(near[0][i], near[1][i], near[2][i], near[3][i], t);
    };
    return {part(0), part(1), part(2)};
}

}  // namespace

Palette restyled(Palette palette, const PaletteStyle& style) {
    std::vector<PaletteStop>& stops = palette.stops;
    if (std::remainder(style.hue_deg, 360) != 0) {
        for (PaletteStop& stop : stops) stop.colour = with_hue_turned(stop.colour, style.hue_deg);
    }
    if (style.reversed) {
        // Stops at position 0 stay there.
        const auto rest = std::ranges::find_if(stops, [](auto stop) { return stop.position > 0; });
        std::reverse(stops.begin(), rest);
        std::reverse(rest, stops.end());
        for (auto stop = rest; stop != stops.end(); ++stop)
            stop->position = std::min(1 - stop->position, 1 - 1e-12);
    }
    return palette;
}

std::vector<Triple> exact_colours(const Palette& palette, const PaletteStyle& style,
                                  std::size_t count) {
    const std::vector<PaletteStop> stops = restyled(palette, style).stops;
    const bool in_oklab = style.blend == Blend::oklab;
    std::vector<Triple> values;
    values.reserve(stops.size());
    for (const auto& [position, rgb] : stops)
        values.push_back(in_oklab ? oklab_of(rgb) : Triple{1.0 * rgb.r, 1.0 * rgb.g, 1.0 * rgb.b});

    std::vector<Triple> colours(count);
    for (std::size_t i = 0; i < count; ++i) {
        const Triple value =
            value_at(stops, values, static_cast<double>(i) / static_cast<double>(count));
        colours[i] = in_oklab ? srgb_from_oklab(value) : value;
    }
    return colours;
}

Palette even_palette(std::string name, const std::vector<Rgb>& colours) {
    Palette palette{std::move(name), {}};
    for (const Rgb colour : colours) {
        palette.stops.push_back(
            {static_cast<double>(palette.stops.size()) / static_cast<double>(colours.size()),
             colour});
    }
    return palette;
}

Rgb mixed(Rgb from, Rgb to, double t) {
    const auto channel = [&](double a, double b) {
        return static_cast<std::uint8_t>(std::lround(std::lerp(a, b, t)));
    };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b)};
}

double turned_offset(double offset, double turns) {
    return std::round(1e6 * (offset + turns - std::floor(offset + turns))) / 1e6;
}

Rgb from_hsv(double hue, double saturation, double value) {
    const auto channel = [&](double sixths) {
        const double k = std::fmod(sixths + 6 * (hue - std::floor(hue)), 6);
        const double dip = std::clamp(std::min(k, 4 - k), 0.0, 1.0);
        return static_cast<std::uint8_t>(std::lround(255 * value * (1 - saturation * dip)));
    };
    return {channel(5), channel(3), channel(1)};
}

std::vector<Rgb> sample_palette(const Palette& palette, const PaletteStyle& style,
                                std::size_t count) {
    std::vector<Rgb> colours(count);
    std::ranges::transform(exact_colours(palette, style, count), colours.begin(), nearest_rgb);
    return colours;
}

}  // namespace juliascope
