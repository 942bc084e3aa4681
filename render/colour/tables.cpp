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

// The turns of the palette that a source gives to a count. The result has that number for the start
// of each bin, and for the end of the last.
std::vector<double> turns_of_bins(Source source, const Histogram& histogram) {
    const double total = std::max(1U, std::accumulate(histogram.begin(), histogram.end(), 0U));
    std::vector<double> turns(bin_count + 1);
    for (std::uint32_t bin = 1; bin <= bin_count; ++bin) {
        switch (source) {
            case Source::histogram:
                turns[bin] = turns[bin - 1] + 0.75 * histogram[bin - 1] / total;
                break;
            case Source::distance: turns[bin] = turns_by_distance(first_of_bin(bin)); break;
            case Source::log: turns[bin] = std::log1p(first_of_bin(bin)) / std::log(1000); break;
            case Source::glow: break;  // Its phase comes from glow_shift() in layer_sources.h.
            default: turns[bin] = turns_by_count(first_of_bin(bin));
        }
    }
    return turns;
}

void add_phases(std::vector<std::uint64_t>& words, const ColourLayer& layer,
                const Histogram& histogram) {
    const std::vector<double> turns = turns_of_bins(layer.source, histogram);
    const auto phase = [&](std::size_t bin) {
        return static_cast<std::uint32_t>(
            std::llround((layer.density * turns[bin] + layer.offset) * 65536));
    };
    for (std::size_t bin = 0; bin < bin_count; ++bin) {
        const std::uint32_t from = phase(bin);
        words.push_back(from | std::uint64_t{phase(bin + 1) - from} << 32);
    }
}

void add_colours(std::vector<std::uint64_t>& words, const ColourLayer& layer, Rgb interior) {
    const auto bits = [](double part) {
        return static_cast<std::uint64_t>(std::llround(part / 255 * shading::palette_white));
    };
    auto colours = exact_colours(layer.palette, layer.style, shading::palette_entries);
    colours.push_back({1.0 * interior.r, 1.0 * interior.g, 1.0 * interior.b});
    for (const auto [r, g, b] : colours)
        words.push_back(bits(r) | bits(g) << shading::palette_bits |
                        bits(b) << 2 * shading::palette_bits);
}

}  // namespace

ColourTables::ColourTables(Colouring for_colouring, const Histogram& for_histogram)
    : colouring(std::move(for_colouring)),
      histogram(for_histogram),
      places(colouring.layers.size()) {
    const std::vector<ColourLayer>& layers = colouring.layers;
    for (std::size_t i = 0; i < layers.size(); ++i) {
        if (!layers[i].is_by_count()) continue;
        places[i].first_phase_step = static_cast<int>(words.size());
        add_phases(words, layers[i], histogram);
    }
    phase_words = words.size();

    // The base always has colours, since the rings of a formula with no escape may need them.
    const auto has_colours = [&](const ColourLayer& layer) {
        return layer.has_palette() || &layer == &colouring.base();
    };
    for (std::size_t i = 0; i < layers.size(); ++i) {
        if (!has_colours(layers[i])) continue;
        const auto alike = static_cast<std::size_t>(
            std::ranges::find_if(layers,
                                 [&](const ColourLayer& other) {
                                     return has_colours(other) &&
                                            other.palette.stops == layers[i].palette.stops &&
                                            other.style == layers[i].style;
                                 }) -
            layers.begin());
        places[i].first_colour =
            alike < i ? places[alike].first_colour : static_cast<int>(words.size() - phase_words);
        if (alike == i) add_colours(words, layers[i], colouring.interior);
    }
}

bool ColourTables::serve(const Colouring& other, const Histogram& other_histogram) const {
    return colouring == other && (!colouring.needs_histogram() || histogram == other_histogram);
}

}  // namespace juliascope
