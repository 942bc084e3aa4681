// From counts to colours. shaders/colour.frag does the same sums on the same tables. All that leads
// up to the palette is in integers, so the window and an export agree even at its hard edges.
//
// A count first becomes a phase: how far around the palette's loop it lies, in 65536ths of a turn.
// The phase table has an entry for each bin of count_bins.h, and is interpolated within a bin. What
// sets the colourings apart is how that table is filled.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "render/compute/histogram.h"

namespace juliascope {

constexpr std::size_t palette_entries = 2048;

struct alignas(4) TableColour {
    Rgb rgb;
    std::uint8_t alpha = 255;
};

struct PhaseStep {
    std::uint32_t from;
    std::uint32_t rise;
};

struct ColourTables {
    // Only the histogram colouring looks at `histogram`.
    ColourTables(const Colouring& colouring, const Histogram& histogram);

    std::vector<PhaseStep> phases;
    std::vector<TableColour> colours;  // The palette's entries, and then the interior colour.
};

// A count and its fraction as one number, in 65536ths.
constexpr std::int64_t fine_count(std::uint32_t count, std::uint32_t fraction) {
    return std::int64_t{count} << 16 | fraction;
}

inline std::int64_t fine_lead_in(const Job& job) {
    return static_cast<std::int64_t>(job.lead_in * 65536);
}

// How much higher the counts of a pixel's four neighbours are, in 65536ths.
struct Slopes {
    int left;
    int right;
    int up;
    int down;

    static int rise(std::int64_t from, std::int64_t to) {
        constexpr std::int64_t steepest = (4 << 16) - 1;
        return static_cast<int>(std::clamp(to - from, -steepest, steepest));
    }

    // The square of the steeper side's slope, in 8192ths of a count a pixel. The set lies about
    // 1 / (slope × ln 2) pixels away, since a count is a logarithm of the distance.
    [[nodiscard]] std::uint32_t squared() const {
        const auto across =
            static_cast<std::uint32_t>(std::max(std::abs(left), std::abs(right))) >> 3;
        const auto along = static_cast<std::uint32_t>(std::max(std::abs(up), std::abs(down))) >> 3;
        return across * across + along * along;
    }
};

// Lights a colour from the top left, as if counts were heights. `shorter` is the picture's shorter
// side, so that the relief looks alike at every size.
Rgb with_relief(Rgb colour, const Slopes& slopes, int shorter, float strength);

struct ColourLookup {
    std::span<const PhaseStep> phases;
    std::span<const TableColour> colours;
    std::uint32_t max_iter;
    std::int64_t lead_in;  // As a fine_count().

    [[nodiscard]] std::uint32_t phase(std::uint64_t fine) const {
        std::uint64_t bin = fine >> 16;
        if (bin >= 256) [[unlikely]] {
            const auto shift = static_cast<std::uint32_t>(std::bit_width(bin)) - 8;
            bin = bin_of(static_cast<std::uint32_t>(bin), shift);
            fine >>= shift;
        }
        return phases[bin].from +
               static_cast<std::uint32_t>(phases[bin].rise * (fine & 0xffff) >> 16);
    }

    [[nodiscard]] TableColour at(std::uint64_t fine) const {
        return colours[(phase(fine) & 0xffff) >> 5];
    }

    [[nodiscard]] TableColour colour(std::uint32_t count, std::uint32_t fraction) const {
        if (count >= max_iter) return colours[palette_entries];
        return at(static_cast<std::uint64_t>(
            std::max<std::int64_t>(0, fine_count(count, fraction) - lead_in)));
    }
};

}  // namespace juliascope
