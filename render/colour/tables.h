// Turns a scene's Colouring into what colouring.h works with: a Look and two tables.
#pragma once

#include <array>

#include "render/colour/colouring.h"
#include "render/colour/count_bins.h"
#include "render/scene/scene.h"

namespace juliascope {

// One block, so that it goes to a GPU in one copy.
struct TableColumns {
    // A PhaseStep for each bin of count_bins.h.
    std::array<std::uint32_t, bin_count> phase_from;
    std::array<std::uint32_t, bin_count> phase_rise;
    // A Colour for each of the palette's entries, and then the interior's.
    std::array<float, shading::palette_entries + 1> red;
    std::array<float, shading::palette_entries + 1> green;
    std::array<float, shading::palette_entries + 1> blue;

    // It reads nothing, so the block may lie on a GPU.
    [[nodiscard]] shading::Tables view() const {
        return {phase_from.data(), phase_rise.data(), red.data(), green.data(), blue.data()};
    }
};

struct ColourTables {
    // Only the histogram colouring looks at the histogram.
    ColourTables(const Colouring& for_colouring, const Histogram& for_histogram);

    [[nodiscard]] bool serve(const Colouring& other, const Histogram& other_histogram) const;

    Colouring colouring;
    Histogram histogram;
    TableColumns columns;
};

// `shorter` is the picture's shorter side, so that the relief looks alike at every size.
shading::Look look_of(const Colouring& colouring, std::uint32_t max_iter, double lead_in,
                      int shorter);

}  // namespace juliascope
