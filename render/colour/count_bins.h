// Counts sorted into bins: one for each of the first 256, and from there 128 for each doubling. The
// colour table and the histogram both use these.
#pragma once

#include <array>
#include <cstdint>

#include "render/core/host_device.h"

namespace juliascope {

constexpr std::uint32_t bin_count = 3328;  // Enough for any 32-bit number.

using Histogram = std::array<std::uint32_t, bin_count>;

// How many of a count's low bits its bin leaves out.
JULIASCOPE_HD std::uint32_t bin_shift(std::uint32_t count) {
    std::uint32_t shift = 0;
    while (count >> shift >= 256) ++shift;
    return shift;
}

JULIASCOPE_HD std::uint32_t bin_of(std::uint32_t count, std::uint32_t shift) {
    return (shift << 7) + (count >> shift);
}

// The pixels that stand for a picture in its histogram: at most 256×256, evenly spread. A poster
// that is painted in strips computes only these ahead, and gets the same colours as in one piece.
struct HistogramGrid {
    std::uint32_t columns;
    std::uint32_t rows;
    std::uint32_t cell_width;
    std::uint32_t cell_height;
    std::uint32_t pitch;
    std::uint32_t lead_in;
    std::uint32_t max_iter;

    // The picture's column and row of the grid's point number `point`.
    [[nodiscard]] JULIASCOPE_HD std::uint32_t column_of(std::uint32_t point) const {
        return point % columns * cell_width + cell_width / 2;
    }
    [[nodiscard]] JULIASCOPE_HD std::uint32_t row_of(std::uint32_t point) const {
        return point / columns * cell_height + cell_height / 2;
    }

    // Gives bin_count for an orbit that did not escape.
    [[nodiscard]] JULIASCOPE_HD std::uint32_t bin_of_count(std::uint32_t count) const {
        const std::uint32_t own = count > lead_in ? count - lead_in : 0;
        return count < max_iter ? bin_of(own, bin_shift(own)) : bin_count;
    }
};

}  // namespace juliascope
