#include "render/colour/tables.h"

#include <cmath>
#include <numbers>
#include <numeric>

#include "render/scene/colour_origin.h"

namespace juliascope {
namespace {

double first_of_bin(std::uint32_t bin) {
    if (bin < 256) return bin;
    return std::ldexp(128 + bin % 128, static_cast<int>(bin / 128) - 1);
}

// Turns of the palette for `--colouring distance`: 0 far from the set, rising to 0.5 within a pixel
// of the set. The argument is from steepness() in base_colouring.h.
double turns_by_distance(double steepness) {
    const double pixels = 8192 / (std::sqrt(steepness) * std::numbers::ln2);
    return 0.5 / std::pow(1 + pixels * pixels / 1.5, 0.36);
}

// What sets the colour modes apart: how many turns of the palette each gives to a count. The
// result has that number for the start of each bin, and for the end of the last.
std::vector<double> turns_of_bins(ColourMode mode, const Histogram& histogram) {
    const double total = std::max(1U, std::accumulate(histogram.begin(), histogram.end(), 0U));
    std::vector<double> turns(bin_count + 1);
    for (std::uint32_t bin = 1; bin <= bin_count; ++bin) {
        switch (mode) {
            case ColourMode::histogram:
                turns[bin] = turns[bin - 1] + 0.75 * histogram[bin - 1] / total;
                break;
            case ColourMode::distance: turns[bin] = turns_by_distance(first_of_bin(bin)); break;
            case ColourMode::log:
                turns[bin] = std::log1p(first_of_bin(bin)) / std::log(1000);
                break;
            case ColourMode::glow: break;  // Its phase comes from glow_shift() in stack.h.
            default: turns[bin] = turns_by_count(first_of_bin(bin));
        }
    }
    return turns;
}

}  // namespace

ColourTables::ColourTables(Colouring for_colouring, const Histogram& for_histogram)
    : colouring(std::move(for_colouring)), histogram(for_histogram) {
    const auto bits = [](double part) {
        return static_cast<std::uint64_t>(std::llround(part / 255 * shading::palette_white));
    };
    const Rgb inside = colouring.interior;
    auto colours = exact_colours(colouring.palette, colouring.style, shading::palette_entries);
    colours.push_back({1.0 * inside.r, 1.0 * inside.g, 1.0 * inside.b});
    for (std::size_t entry = 0; entry < colours.size(); ++entry) {
        const auto [r, g, b] = colours[entry];
        words.palette[entry] =
            bits(r) | bits(g) << shading::palette_bits | bits(b) << 2 * shading::palette_bits;
    }

    const std::vector<double> turns = turns_of_bins(colouring.mode, histogram);
    const auto phase = [&](std::size_t bin) {
        return static_cast<std::uint32_t>(
            std::llround((colouring.density * turns[bin] + colouring.offset) * 65536));
    };
    for (std::size_t bin = 0; bin < bin_count; ++bin) {
        const std::uint32_t from = phase(bin);
        words.phases[bin] = from | std::uint64_t{phase(bin + 1) - from} << 32;
    }
}

bool ColourTables::serve(const Colouring& other, const Histogram& other_histogram) const {
    return colouring == other &&
           (colouring.mode != ColourMode::histogram || histogram == other_histogram);
}

}  // namespace juliascope
