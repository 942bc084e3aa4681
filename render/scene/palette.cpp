#include "render/scene/palette.h"

#include <algorithm>
#include <cmath>

namespace juliascope {
namespace {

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

}  // namespace

std::array<double, 3> colour_at(const Palette& palette, double position) {
    const std::vector<PaletteStop>& stops = palette.stops;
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
        return blend(stop(0).colour.*part, stop(1).colour.*part, stop(2).colour.*part,
                     stop(3).colour.*part, t);
    };
    return {channel(&Rgb::r), channel(&Rgb::g), channel(&Rgb::b)};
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

std::vector<Rgb> sample_palette(const Palette& palette, std::size_t count) {
    std::vector<Rgb> colours(count);
    const auto byte = [](double value) { return static_cast<std::uint8_t>(std::lround(value)); };
    for (std::size_t i = 0; i < count; ++i) {
        const auto [r, g, b] =
            colour_at(palette, static_cast<double>(i) / static_cast<double>(count));
        colours[i] = {byte(r), byte(g), byte(b)};
    }
    return colours;
}

}  // namespace juliascope
