// The settings of a scene's colours: a list of layers, and what is done to the picture after them.
// Each member has a row in colouring_fields.cpp.
#pragma once

#include <vector>

#include "render/scene/colour_layer.h"

namespace juliascope {

constexpr std::size_t max_layers = 8;

// What the layers need of each orbit, beside its count and its distance.
struct OrbitNeeds {
    Texturing texture;  // Tracing gives this one. Any other texture is made from reductions.
    bool rings = false;
    std::vector<Reduction> reductions;
    bool reduces_inside = false;

    bool operator==(const OrbitNeeds&) const = default;
};

struct Colouring {
    std::vector<ColourLayer> layers{ColourLayer()};  // From the bottom up, and at least one.
    Rgb interior{};      // What lies under the layers inside the set. Outside it, that is black.
    bool steady = true;  // Whether a place keeps its colour during a zoom; see colour_origin.h.
    bool dither = true;
    double exposure = 0;  // In stops.
    double contrast = 1;
    double saturation = 1;

    // The lowest layer that has a palette, and a visible one if there is any.
    [[nodiscard]] const ColourLayer& base() const;
    [[nodiscard]] ColourLayer& base();
    // Gives the base this palette, and also each layer that had the same one as the base.
    void set_palette(const Palette& palette);
    // Whether one of the layers moves when the colours cycle. If none would, the base does.
    [[nodiscard]] bool cycles(const ColourLayer& layer) const;
    // Moves those layers along their palettes.
    void turn_palettes(double turns);

    [[nodiscard]] bool needs_neighbours() const;
    [[nodiscard]] bool needs_histogram() const;
    // The values that must be computed for each sample before it can be coloured.
    [[nodiscard]] Channels channels() const;
    [[nodiscard]] OrbitNeeds orbit_needs() const;

    // The plainest colouring that has the same orbit_needs().
    [[nodiscard]] Colouring for_orbits() const;
    // Whether orbits that were run for this colouring have all that the `other` needs of them.
    [[nodiscard]] bool has_orbits_for(const Colouring& other) const;

    // Plain bands are never dithered, so that each band has exactly one colour.
    [[nodiscard]] bool is_dithered() const { return dither && channels() != counts_only; }

    bool operator==(const Colouring&) const = default;
};

// Throws InputError if the layers pass a limit. Its message follows the name of what made them.
void check_layers(const std::vector<ColourLayer>& layers);

}  // namespace juliascope
