// Draws layers of counts in colour, and overlays on top of them.
#pragma once

#include <array>
#include <map>
#include <optional>

#include "render/compute/histogram.h"
#include "render/gl/count_layer.h"

namespace juliascope {

// Where a picture goes, in OpenGL's framebuffer coordinates: y counts up from the bottom.
struct Placement {
    Rect area;
    View view;
};

using Ramp = std::array<std::array<float, 4>, 3>;  // RGBA for the values 0, 0.5 and 1.

class GlPainter {
public:
    GlPainter();

    // A new palette costs two small uploads, and no kernel. `job` gives the lead-in.
    void set_colouring(const Colouring& colouring, const Job& job, const Histogram& histogram);

    // Leaves alone the pixels for which the layer has nothing.
    void draw(const CountLayer& layer, const Placement& placement);

    // Adds the layer's light to `sums`, pixel for pixel, or starts them afresh with it.
    void add_light(const CountLayer& layer, const Texture& sums, bool first);
    void draw_average(const Texture& sums, Rect area) const;

    // `values` has one byte for each pixel of the area.
    void draw_overlay(const Texture& values, const Ramp& ramp, Rect area) const;

private:
    // Each variant is compiled when it is first needed.
    const GlObject& prepare(const CountLayer& layer, bool as_light);
    void fill(Rect area) const;

    std::map<std::string, GlObject> colour_programs_;  // By their #define lines.
    GlObject average_program_;
    GlObject overlay_program_;
    GlObject no_vertices_{GlKind::vertex_array};
    Texture phases_{uint32_pair_texels};
    Texture colours_{rgba_texels};
    std::optional<Colouring> colouring_;
    Histogram histogram_{};
    std::int64_t lead_in_ = 0;
};

}  // namespace juliascope
