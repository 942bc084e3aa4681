// Draws layers that lie in pixel buffers, and overlays on top of them.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "render/colour/ramp.h"
#include "render/colour/tables.h"
#include "render/compute/layer.h"
#include "render/gl/colour_shaders.h"
#include "render/gl/pixel_buffer.h"
#include "render/paint/globe.h"

namespace juliascope {

// Where a picture goes, in OpenGL's framebuffer coordinates: y counts up from the bottom.
struct Placement {
    Rect area;
    View view;
};

class GlPainter {
public:
    GlPainter();

    // A new palette costs two small uploads, and no kernel.
    void set_colouring(const Colouring& colouring, const ColourOrigins& origins,
                       const Histogram& histogram);

    // Both skip the pixels for which the layer has nothing. draw() takes counts, and scales them
    // smoothly. draw_painted() takes colours, and does not move or scale them.
    void draw(const Layer& layer, const Placement& placement);
    void draw_painted(const Layer& layer, Rect area) const;

    // `values` has one byte for each pixel of the area.
    void draw_overlay(const Texture& values, const Ramp& ramp, Rect area) const;

    // Goes over a picture of the Riemann sphere.
    void draw_globe(const Globe& globe, Rect area);

private:
    // A layer is coloured once, at its own size, however many frames show it.
    struct Coloured {
        std::weak_ptr<void> layer_life;
        FinishedRows rows;
        std::shared_ptr<const ColourTables> tables;
        ColourOrigins origins;
        Texture texture{rgba_texels};
    };

    const Texture& coloured(const Layer& layer);
    const GlObject& use_for_counts(const Layer& layer);
    void fill(Rect area) const;

    ColourShaders shaders_;
    GlObject painted_program_;
    GlObject smooth_program_;
    GlObject overlay_program_;
    std::optional<GlObject> globe_program_;  // Compiled on first use.
    GlObject no_vertices_{GlKind::vertex_array};
    std::shared_ptr<const ColourTables> tables_;
    PixelBuffer phases_{max_layers * bin_count * sizeof(shading::PhaseStep)};
    PixelBuffer palette_{max_layers * (shading::palette_entries + 1) * sizeof(std::uint64_t)};
    ColourOrigins origins_;
    std::vector<Coloured> coloured_;
};

}  // namespace juliascope
