// Turns a scene's Colouring into the two tables that base_colouring.h reads for each layer: a phase
// for each count, and a colour for each phase.
#pragma once

#include <vector>

#include "render/colour/base_colouring.h"
#include "render/colour/count_bins.h"
#include "render/scene/scene.h"

namespace juliascope {

struct ColourTables {
    // Where a layer's tables start among the phases and the colours. Layers may share a palette.
    struct Place {
        int first_phase_step = 0;  // There is one for each bin of count_bins.h.
        int first_colour = 0;
    };

    // Only a layer whose source is the histogram looks at the histogram.
    ColourTables(Colouring for_colouring, const Histogram& for_histogram);

    // Whether these tables are also the right ones for the `other` colouring.
    [[nodiscard]] bool serve(const Colouring& other, const Histogram& other_histogram) const;

    // The tables within a copy of `words`. This only takes addresses, so the copy may be in a GPU's
    // memory.
    [[nodiscard]] shading::Tables view(const std::uint64_t* copy) const {
        return {copy, copy + phase_words};
    }

    Colouring colouring;
    Histogram histogram;
    std::vector<Place> places;         // For each of the colouring's layers.
    std::vector<std::uint64_t> words;  // All the phases and then all the colours, for one copy.
    std::size_t phase_words = 0;
};

}  // namespace juliascope
