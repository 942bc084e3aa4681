// Turns a scene's Colouring into the two tables that base_colouring.h reads: a phase for each
// count, and a colour for each phase.
#pragma once

#include <array>

#include "render/colour/base_colouring.h"
#include "render/colour/count_bins.h"
#include "render/scene/scene.h"

namespace juliascope {

// One block, so that it goes to a GPU in one copy.
struct TableWords {
    std::array<std::uint64_t, bin_count> phases;  // For each bin of count_bins.h.
    std::array<std::uint64_t, shading::palette_entries + 1> palette;

    // This only takes addresses, so it also works for a block in a GPU's memory.
    [[nodiscard]] shading::Tables view() const { return {phases.data(), palette.data()}; }
};

struct ColourTables {
    // Only the histogram colouring looks at the histogram.
    ColourTables(Colouring for_colouring, const Histogram& for_histogram);

    // Whether these tables are also the right ones for the `other` colouring.
    [[nodiscard]] bool serve(const Colouring& other, const Histogram& other_histogram) const;

    Colouring colouring;
    Histogram histogram;
    TableWords words;
};

}  // namespace juliascope
