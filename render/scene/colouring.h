// The settings of a scene's colours: a base colouring, and layers on top of it for a texture,
// lighting, an outline and the inside. Each member has a row in colouring_fields.cpp.
#pragma once

#include <array>
#include <string_view>

#include "render/core/channels.h"
#include "render/numbers/decimal.h"
#include "render/orbit/texture.h"
#include "render/scene/palette.h"

namespace juliascope {

enum class ColourMode { smooth, banded, histogram, distance, log, glow };
constexpr auto colour_mode_names =
    std::to_array<std::string_view>({"smooth", "banded", "histogram", "distance", "log", "glow"});

constexpr std::array<std::string_view, 7> texture_names{"none",  "stripe", "triangle", "point",
                                                        "cross", "circle", "binary"};
constexpr int max_stripe_waves = 4;

struct Texturing {
    TextureKind kind = TextureKind::none;
    double strength = 0.5;
    int waves = 2;            // The stripes in half a turn of z around 0.
    DecimalPoint orbit_trap;  // The middle of a point, a cross or a circle.
    double orbit_trap_size = 0.5;

    bool operator==(const Texturing&) const = default;
};

struct Lighting {
    double strength = 0;
    double angle_deg = 135;  // Where the light comes from, anticlockwise from the picture's right.
    double height_deg = 40;
    double gloss = 0.4;

    bool operator==(const Lighting&) const = default;
};

struct Outline {
    double width = 0;  // As a share of the picture's shorter side.
    Rgb colour;

    bool operator==(const Outline&) const = default;
};

enum class InsideMode { flat, automatic };
constexpr std::array<std::string_view, 2> inside_names{"flat", "auto"};

struct Inside {
    InsideMode mode = InsideMode::flat;
    double density = 1;
    double offset = 0.3;

    bool operator==(const Inside&) const = default;
};

struct Colouring {
    ColourMode mode = ColourMode::smooth;
    Palette palette = palettes().front();
    PaletteStyle style;
    double density = 1;  // How fast the colours go around the palette.
    double offset = 0;   // Where in the palette they start, in turns.
    double relief = 0;   // The strength of the shading that comes from the counts, up to 1.
    Rgb interior;
    bool steady = true;  // Whether a place keeps its colour during a zoom; see colour_origin.h.
    bool dither = true;

    Texturing texture;
    Lighting lighting;
    Outline outline;
    Inside inside;

    [[nodiscard]] bool needs_neighbours() const {
        return mode == ColourMode::distance || relief > 0;
    }

    // The values that must be computed for each sample before it can be coloured.
    [[nodiscard]] Channels channels() const {
        const bool textured = texture.kind != TextureKind::none;
        const bool filled = inside.mode == InsideMode::automatic;
        const bool by_distance = outline.width > 0 || mode == ColourMode::glow;
        const bool lit = lighting.strength > 0;
        return counts_only
            .with(Channel::fraction, mode != ColourMode::banded || relief > 0 || textured)
            .with(Channel::distance, by_distance)
            .with(Channel::normal, lit)
            .with(Channel::pattern, textured || filled)
            .with(Channel::inner_basin, filled);
    }

    // Plain bands are never dithered, so that each band has exactly one colour.
    [[nodiscard]] bool is_dithered() const { return dither && channels() != counts_only; }

    bool operator==(const Colouring&) const = default;
};

}  // namespace juliascope
