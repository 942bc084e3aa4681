// The colour stack: the layers that go on top of the base colouring. Like base_colouring.h, this
// text is compiled as C++, CUDA and GLSL. A layer has four parts, all in this file: its numbers in
// StackParams, a function, a line in the order, and a few lines in stack_params().
#ifdef __cplusplus
#pragma once

#include "render/colour/linear_rgb.h"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"  // In GLSL, even those must have names.

namespace juliascope::shading {
#endif

// NOLINTBEGIN(*-use-auto, *-avoid-c-style-cast, misc-unused-parameters): as GLSL needs.

// Rightwards, upwards, and out of the picture.
struct Direction {
    float x;
    float y;
    float z;
};

// The layers' settings, as numbers. A layer that is off has only zeros. Phases are in 65536ths of
// a turn of the palette.
struct StackParams {
    float glow_phase;  // For each halving of the distance to the set.
    float texture_phase;
    float texture_shade;

    float normal_scale;  // Unpacks a normal. It is negative for a mirrored picture's second half.
    Direction lamp;      // Its length is the light's strength.
    Direction halfway;   // Between the lamp and the eye. A surface that faces this way gleams.
    float ambient;
    float gloss;

    float outline_reach;  // In samples: the distance from the set at which the outline has faded.
    float samples_per_span;
    LinearRgb outline;

    bool filled;       // Whether the inside shows rings, as with `--inside auto`.
    int inside_phase;  // Basin n starts at inside_phase + n × basin_phase.
    int basin_phase;
    float first_level;
    float level_phase;
    LinearRgb interior;

    float inside_transparency;  // 0 or 1.
    float outside_transparency;
};

// What a layer knows about one sample. A channel that Colouring::channels() did not ask for is 0.
struct Traced {
    bool inside;
    float distance;  // To the set, in spans.
    uint normal;     // The direction away from the set, as two 16-bit numbers.
    float pattern;   // Outside: the texture, from -1 to 1. Inside: the level, whose whole part
    int basin;       // numbers the rings around an attractor, and the basin of that attractor.
};

JULIASCOPE_HD float clamped(float value, float low, float high) {
    value = value > low ? value : low;
    return value < high ? value : high;
}

// The palette starts about a tenth of a span from the set.
JULIASCOPE_HD int glow_shift(StackParams stack, Traced here) {
    return int(stack.glow_phase * portable_log2(fma(0.1F, inverse(here.distance + 1e-12F), 1.0F)));
}

// The CPU also runs this on inside samples, and drops the result. The cap stops their overflow.
JULIASCOPE_HD int texture_shift(StackParams stack, Traced here) {
    return int(stack.texture_phase * (here.pattern < 2.0F ? here.pattern : 2.0F));
}

// log₂(1 + n/4), for a level n past the view's first. So a deep view looks like a wide one.
JULIASCOPE_HD float ring_depth(StackParams stack, float level) {
    return portable_log2(fma(clamped(level - stack.first_level, 0.0F, 1e9F), 0.25F, 1.0F));
}

// Each ring is rounded like a cushion: 0 at its edges, and 1 along its middle.
JULIASCOPE_HD float ring_height(float level) {
    float across = level - float(int(level));
    return 4.0F * across * (1.0F - across);
}

JULIASCOPE_HD int ring_shift(StackParams stack, Traced here) {
    float depth = ring_depth(stack, here.pattern);
    return stack.inside_phase + here.basin * stack.basin_phase +
           int(fma(stack.level_phase, depth, 800.0F * ring_height(here.pattern)));
}

// The rings' edges, and the deeper rings, fade into the interior's colour.
JULIASCOPE_HD LinearRgba ring_shading(StackParams stack, Traced here, LinearRgba colour) {
    float depth = ring_depth(stack, here.pattern);
    float share =
        fma(0.55F, ring_height(here.pattern), 0.45F) * inverse(fma(0.2F * depth, depth, 1.0F));
    colour.rgb = weighted_sum(colour.rgb, share, stack.interior, 1.0F - share);
    return colour;
}

// Darkens the texture's troughs. Its shift alone would not show where the palette changes slowly.
JULIASCOPE_HD LinearRgba texture_shading(StackParams stack, Traced here, LinearRgba colour) {
    colour.rgb = scaled(colour.rgb, fma(stack.texture_shade, here.pattern - 1.0F, 1.0F));
    return colour;
}

// Blinn-Phong lighting of ground that falls away from the set at one steady angle, as if it were
// carved. The ground's unit normal is (x, y, 0.8), and stack_params() has multiplied each
// direction's z by that 0.8.
JULIASCOPE_HD LinearRgba lighting(StackParams stack, Traced here, LinearRgba colour) {
    float x = float(int(here.normal & 0xffffU) - 32768) * stack.normal_scale;
    float y = float(int(here.normal >> 16) - 32768) * stack.normal_scale;
    float diffuse = fma(x, stack.lamp.x, fma(y, stack.lamp.y, stack.lamp.z));
    float gleam = fma(x, stack.halfway.x, fma(y, stack.halfway.y, stack.halfway.z));
    gleam *= gleam;  // Five squarings give the 32nd power.
    gleam *= gleam;
    gleam *= gleam;
    gleam *= gleam;
    gleam *= gleam;

    // Squaring makes the shadows deeper than a real lamp's, which looks better on a screen.
    float matte = stack.ambient + clamped(diffuse, 0.0F, 9.0F);
    float shine = stack.gloss * gleam;
    float gain = fma(3.0F, shine, matte * matte);
    colour.rgb.r = clamped(fma(colour.rgb.r, gain, 0.04F * shine), 0.0F, 1.0F);
    colour.rgb.g = clamped(fma(colour.rgb.g, gain, 0.04F * shine), 0.0F, 1.0F);
    colour.rgb.b = clamped(fma(colour.rgb.b, gain, 0.04F * shine), 0.0F, 1.0F);
    return colour;
}

JULIASCOPE_HD LinearRgba transparency(StackParams stack, Traced here, LinearRgba colour) {
    float opacity = 1.0F - (here.inside ? stack.inside_transparency : stack.outside_transparency);
    colour.rgb = scaled(colour.rgb, opacity);
    colour.opacity = opacity;
    return colour;
}

// Opaque ink along the set's edge, which fades out across one sample.
JULIASCOPE_HD LinearRgba outline(StackParams stack, Traced here, LinearRgba colour) {
    float ink =
        clamped(fma(-here.distance, stack.samples_per_span, stack.outline_reach), 0.0F, 1.0F);
    colour.rgb = weighted_sum(colour.rgb, 1.0F - ink, stack.outline, ink);
    colour.opacity = fma(colour.opacity, 1.0F - ink, ink);
    return colour;
}

// THE ORDER OF THE STACK. Each line names a layer's function, and says when it applies, in terms of
// `stack` and of whether the sample is `inside` the set. First, these layers move the sample along
// the palette...
#define JULIASCOPE_SHIFT_LAYERS(LAYER)                          \
    LAYER(glow_shift, !inside && stack.glow_phase > 0.0F)       \
    LAYER(texture_shift, !inside && stack.texture_phase > 0.0F) \
    LAYER(ring_shift, (inside && stack.filled))

// ...then the base colouring looks up its colour, and then these layers change that colour.
#define JULIASCOPE_COLOUR_LAYERS(LAYER)                                                \
    LAYER(ring_shading, (inside && stack.filled))                                      \
    LAYER(texture_shading, !inside && stack.texture_phase > 0.0F)                      \
    LAYER(lighting, !inside && stack.normal_scale != 0.0F)                             \
    LAYER(transparency, stack.inside_transparency + stack.outside_transparency > 0.0F) \
    LAYER(outline, !inside && stack.outline_reach > 0.0F)

// These two run the lists for one sample. simd_paint-inl.h runs them for a row of samples.
JULIASCOPE_HD int palette_shift(StackParams stack, Traced here) {
    bool inside = here.inside;
    int shift = 0;
#define JULIASCOPE_ADD(layer, applies) \
    if (applies) shift += layer(stack, here);
    JULIASCOPE_SHIFT_LAYERS(JULIASCOPE_ADD)
#undef JULIASCOPE_ADD
    return shift;
}

JULIASCOPE_HD LinearRgba layered_colour(StackParams stack, Traced here, Colour below) {
    bool inside = here.inside;
    LinearRgba colour;
    colour.rgb = linear_of(below);
    colour.opacity = 1.0F;
#define JULIASCOPE_APPLY(layer, applies) \
    if (applies) colour = layer(stack, here, colour);
    JULIASCOPE_COLOUR_LAYERS(JULIASCOPE_APPLY)
#undef JULIASCOPE_APPLY
    return colour;
}

// NOLINTEND(*-use-auto, *-avoid-c-style-cast, misc-unused-parameters)

#ifdef __cplusplus
}  // namespace juliascope::shading
#pragma GCC diagnostic pop
#endif

// The rest is for the host alone. Kernels are compiled as C++17, and so do not see it.
#if __cplusplus >= 202002L
#include <algorithm>
#include <numbers>

#include "render/orbit/interior.h"
#include "render/scene/colouring.h"

namespace juliascope::shading {

inline bool has_layers(const StackParams& stack) {
    bool any = false;
#define JULIASCOPE_ASK(layer, applies) any = any || (applies);
    for (const bool inside : {false, true}) {
        JULIASCOPE_SHIFT_LAYERS(JULIASCOPE_ASK)
        JULIASCOPE_COLOUR_LAYERS(JULIASCOPE_ASK)
    }
#undef JULIASCOPE_ASK
    return any;
}

inline LinearRgb linear_of(Rgb colour) {
    const auto part = [](std::uint8_t byte) { return static_cast<float>(byte) / 255; };
    return linear_of(Colour{part(colour.r), part(colour.g), part(colour.b)});
}

// From a scene's settings to the layers' numbers. A layer stays off unless the samples have its
// `channels`. `origin_count` is the count at which the colours start.
inline StackParams stack_params(const Colouring& colouring, Channels channels,
                                double samples_per_span, const InsideRule& rule,
                                double origin_count) {
    StackParams stack{};
    if (channels.has(Channel::distance) && colouring.mode == ColourMode::glow)
        stack.glow_phase = static_cast<float>(colouring.density * whole_turn / 16);
    if (channels.has(Channel::pattern) && colouring.texture.kind != TextureKind::none) {
        stack.texture_phase = static_cast<float>(colouring.texture.strength * whole_turn / 5);
        stack.texture_shade = static_cast<float>(0.3 * colouring.texture.strength);
    }
    if (channels.has(Channel::normal)) {
        const Lighting& light = colouring.lighting;
        constexpr double degree = std::numbers::pi / 180;
        const auto towards = [&](double height_deg, double length) {
            const double along = length * std::cos(height_deg * degree);
            return Direction{static_cast<float>(along * std::cos(light.angle_deg * degree)),
                             static_cast<float>(along * std::sin(light.angle_deg * degree)),
                             0.8F * static_cast<float>(length * std::sin(height_deg * degree))};
        };
        // A lower lamp is brighter, so that the picture as a whole is not darker.
        const double brightness = 0.8 / (0.8 * std::sin(light.height_deg * degree) + 0.2);
        stack.normal_scale = 0.6F / 32000;  // packed_normal() gives a length of 32000.
        stack.lamp = towards(light.height_deg, light.strength * brightness);
        stack.halfway = towards((light.height_deg + 90) / 2, 1);
        stack.ambient = static_cast<float>(1 - 0.8 * light.strength);
        stack.gloss = static_cast<float>(light.gloss * light.strength);
    }
    if (channels.has(Channel::distance) && colouring.outline.width > 0) {
        constexpr double thinnest = 0.75;  // A thinner line could pass between two samples.
        const double width = std::max(colouring.outline.width * samples_per_span, thinnest);
        stack.outline_reach = static_cast<float>(width) + 0.5F;
        stack.samples_per_span = static_cast<float>(samples_per_span);
        stack.outline = linear_of(colouring.outline.colour);
    }
    if (channels.has(Channel::inner_basin) && rule.kind != InsideKind::none) {
        // The basins share half of the palette, since most palettes are dark for the rest.
        const double apart = 0.5 / rule.basins;
        stack.filled = true;
        stack.inside_phase = phase_of_turns(colouring.inside.offset - apart);
        stack.basin_phase = phase_of_turns(apart);
        stack.first_level = static_cast<float>(origin_count) * rule.levels_a_step;
        stack.level_phase =
            static_cast<float>(colouring.inside.density * whole_turn / (4 + 4 * rule.basins));
        stack.interior = linear_of(colouring.interior);
    }
    return stack;
}

}  // namespace juliascope::shading
#endif
