#include "render/colour/colour.h"

#include <cmath>
#include <numbers>
#include <numeric>

namespace juliascope {
namespace {

double first_of_bin(std::uint32_t bin) {
    if (bin < 256) return bin;
    return std::ldexp(128 + bin % 128, static_cast<int>(bin / 128) - 1);
}

// Counts crowd together towards the set, so the colours must change ever more slowly with the
// count, or the picture would turn to noise there.
double turns_by_count(double count) {
    return 0.62 * (std::cbrt(1 + count / 9) - 1);
}

// From the palette's start, far from the set, to its middle, within a pixel of it.
double turns_by_distance(double slope_squared) {
    const double pixels = 8192 / (std::sqrt(slope_squared) * std::numbers::ln2);
    return 0.5 / std::pow(1 + pixels * pixels / 1.5, 0.36);
}

// At the start of each bin, and at the end of the last.
std::vector<double> turns_of_bins(ColourMode mode, const Histogram& histogram) {
    const double total = std::max(1U, std::accumulate(histogram.begin(), histogram.end(), 0U));
    std::vector<double> turns(bin_count + 1);
    for (std::uint32_t bin = 1; bin <= bin_count; ++bin) {
        switch (mode) {
            case ColourMode::histogram:
                turns[bin] = turns[bin - 1] + 0.75 * histogram[bin - 1] / total;
                break;
            case ColourMode::distance: turns[bin] = turns_by_distance(first_of_bin(bin)); break;
            default: turns[bin] = turns_by_count(first_of_bin(bin));
        }
    }
    return turns;
}

}  // namespace

ColourTables::ColourTables(const Colouring& colouring, const Histogram& histogram) {
    for (const Rgb colour : sample_palette(colouring.palette, palette_entries))
        colours.push_back({colour});
    colours.push_back({colouring.interior});

    const std::vector<double> turns = turns_of_bins(colouring.mode, histogram);
    const auto phase = [&](std::size_t bin) {
        return static_cast<std::uint32_t>(
            std::llround((colouring.density * turns[bin] + colouring.offset) * 65536));
    };
    for (std::size_t bin = 0; bin < bin_count; ++bin)
        phases.push_back({phase(bin), phase(bin + 1) - phase(bin)});
}

Rgb with_relief(Rgb colour, const Slopes& slopes, int shorter, float strength) {
    const float height = static_cast<float>(shorter) / (50.0F * 65536);
    const float x = height * static_cast<float>(slopes.right - slopes.left);
    const float y = height * static_cast<float>(slopes.down - slopes.up);
    const float light = strength * (x + y) / std::sqrt(2 * (1 + x * x + y * y));
    const auto lit = [&](float value) {
        return static_cast<std::uint8_t>(
            std::lrint(value + light * (light > 0 ? 0.35F * (255 - value) : 0.75F * value)));
    };
    return {lit(colour.r), lit(colour.g), lit(colour.b)};
}

}  // namespace juliascope
