#include "render/colour/tables.h"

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

ColourTables::ColourTables(Colouring for_colouring, const Histogram& for_histogram)
    : colouring(std::move(for_colouring)), histogram(for_histogram) {
    const auto bits = [](double part) {
        return static_cast<std::uint64_t>(std::llround(part / 255 * shading::palette_white));
    };
    const Rgb inside = colouring.interior;
    for (std::size_t entry = 0; entry <= shading::palette_entries; ++entry) {
        const double position = static_cast<double>(entry) / shading::palette_entries;
        const auto [r, g, b] = position < 1
                                   ? colour_at(colouring.palette, position)
                                   : std::array{1.0 * inside.r, 1.0 * inside.g, 1.0 * inside.b};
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

shading::Look look_of(const Colouring& colouring, std::uint32_t max_iter, double lead_in,
                      int shorter) {
    const auto fine_lead_in = static_cast<std::int64_t>(lead_in * 65536);
    return {.max_iter = static_cast<int>(max_iter),
            .lead_in_count = static_cast<int>(fine_lead_in >> 16),
            .lead_in_fraction = static_cast<int>(fine_lead_in & 0xffff),
            .fraction_mask = colouring.mode == ColourMode::banded ? 0 : 0xffff,
            .first_phase = static_cast<int>(std::llround(colouring.offset * 65536)),
            .by_distance = colouring.mode == ColourMode::distance,
            .relief = static_cast<float>(colouring.relief),
            .relief_height = static_cast<float>(shorter) / (50.0F * 65536)};
}

}  // namespace juliascope
