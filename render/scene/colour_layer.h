// One layer of a colouring. Its source gives each sample a place in its palette, and the colour
// there is blended over the layers below. Each member has a row in layer_fields.cpp.
#pragma once

#include <array>
#include <string_view>

#include "render/core/channels.h"
#include "render/numbers/decimal.h"
#include "render/orbit/texture.h"
#include "render/scene/palette.h"
#include "render/scene/shade.h"

namespace juliascope {

// clang-format off
enum class Source {
    smooth, banded, histogram, distance, log, glow,     // From the count, or the distance.
    stripe, triangle, point, cross, circle, binary,     // The textures, in TextureKind's order.
    shade,                                              // A typed formula.
    rings,                                              // What attracts the inside.
    metal,                                              // How the ground faces a lamp.
    solid,                                              // One colour.
    light, carved,                                      // These two light the layers below.
};
constexpr auto source_names = std::to_array<std::string_view>({
    "smooth", "banded", "histogram", "distance", "log", "glow",
    "stripe", "triangle", "point", "cross", "circle", "binary",
    "shade", "rings", "metal", "solid", "light", "carved"});

// How a layer joins what is below it. `shift` adds no colour: it moves the layer below along that
// layer's own palette. blending.h defines the others.
enum class BlendMode { normal, multiply, screen, add, overlay, lighten, darken, difference, shift };
constexpr auto blend_mode_names = std::to_array<std::string_view>({
    "normal", "multiply", "screen", "add", "overlay", "lighten", "darken", "difference", "shift"});
// clang-format on

// Where a layer shows. `near` and `far` share the outside of the set between them. Windows has
// macros of those two names.
enum class Mask { all, outside, inside, near_set, far_from_set };
constexpr auto mask_names =
    std::to_array<std::string_view>({"all", "outside", "inside", "near", "far"});

constexpr int max_stripe_waves = 4;

// All that a texture's values depend on.
struct Texturing {
    TextureKind kind = TextureKind::none;
    int waves = 2;            // The stripes in half a turn of z around 0.
    DecimalPoint orbit_trap;  // The middle of a point, a cross or a circle.
    double orbit_trap_size = 0.5;

    // How many of an orbit's last points count.
    [[nodiscard]] int steps() const { return kind == TextureKind::binary ? 2 : 12; }

    bool operator==(const Texturing&) const = default;
};

constexpr Source source_of(TextureKind kind) {
    return static_cast<Source>(static_cast<int>(Source::glow) + static_cast<int>(kind));
}

struct Lamp {
    double angle_deg = 135;  // Where the light comes from, anticlockwise from the picture's right.
    double height_deg = 40;
    double gloss = 0.4;

    bool operator==(const Lamp&) const = default;
};

struct ColourLayer {
    // A new layer has the settings that suit its source.
    explicit ColourLayer(Source its_source = Source::smooth);

    Source source;
    std::string name;  // The user's own, if any.
    bool visible = true;
    BlendMode mode = BlendMode::normal;
    double opacity = 1;
    Mask mask = Mask::outside;
    double width = 0.001;  // Of what is near the set, as a share of the picture's shorter side.
    double softness = 0;   // Of that edge: 0 is as sharp as ink, and 1 fades like a glow.

    Palette palette = palettes().front();
    PaletteStyle style;
    double density = 1;  // How fast the colours go around the palette.
    double offset = 0;   // Where in the palette they start, in turns.
    bool cycles = true;  // Whether the offset moves when the colours cycle.

    // Each of the rest serves only some of the sources.
    double relief = 0;  // The strength of the shading that comes from the counts, up to 1.
    int waves = Texturing().waves;
    DecimalPoint orbit_trap;
    double orbit_trap_size = Texturing().orbit_trap_size;
    Shade shade;
    int steps = 0;  // As in a Reduction.
    Rgb colour;
    Lamp lamp;

    [[nodiscard]] bool is_by_count() const { return source <= Source::glow; }
    [[nodiscard]] bool is_texture() const { return !is_by_count() && source <= Source::binary; }
    [[nodiscard]] bool is_lighting() const { return source >= Source::light; }
    [[nodiscard]] bool can_shift() const { return is_texture() || source == Source::shade; }
    [[nodiscard]] bool shifts() const { return mode == BlendMode::shift && can_shift(); }
    [[nodiscard]] bool has_palette() const { return source <= Source::metal && !shifts(); }
    [[nodiscard]] bool is_masked_by_distance() const { return mask >= Mask::near_set; }
    [[nodiscard]] bool shows() const { return visible && (shows_inside() || shows_outside()); }
    [[nodiscard]] bool shows_inside() const;
    [[nodiscard]] bool shows_outside() const;

    [[nodiscard]] bool reads_neighbouring_counts() const {
        return source == Source::distance || (is_by_count() && relief > 0);
    }
    [[nodiscard]] bool reads_neighbouring_distances() const {
        return source == Source::light || source == Source::metal ||
               (is_masked_by_distance() && softness > 0);
    }

    // The values that must be computed for each sample before the layer can be painted.
    [[nodiscard]] Channels channels() const;

    // With the defaults for the settings that its kind does not use. `kind` is none for a layer
    // that is no texture.
    [[nodiscard]] Texturing texturing() const;
    // A texture as the typed colouring that looks the same.
    [[nodiscard]] ColourLayer as_shade() const;

    bool operator==(const ColourLayer&) const = default;
};

}  // namespace juliascope
