// Draws layers of counts in colour, and overlays on top of them.
#pragma once

#include <array>
#include <optional>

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

    // A new palette costs two small uploads, and no kernel.
    void set_colouring(const Colouring& colouring);

    // Leaves alone the pixels for which the layer has nothing.
    void draw(const CountLayer& layer, const Placement& placement) const;

    // `values` has one byte for each pixel of the area.
    void draw_overlay(const Texture& values, const Ramp& ramp, Rect area) const;

private:
    void fill(Rect area) const;

    GlObject colour_program_;
    GlObject overlay_program_;
    GlObject no_vertices_{GlKind::vertex_array};
    Texture phases_{uint32_texels};
    Texture colours_{rgba_texels};
    std::optional<Colouring> colouring_;
    bool use_fractions_ = false;
};

}  // namespace juliascope
