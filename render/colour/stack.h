// What goes on top of the base colouring: a texture, lighting, an outline and an interior. Each is
// a function or two of what render/orbit/trace.h has found. Like colouring.h, this is compiled in
// three languages, and PaintParams::shade shows the order.
#ifdef __cplusplus
#pragma once

#include "render/colour/light.h"

namespace juliascope::shading {
#endif

// NOLINTBEGIN(modernize-use-auto, modernize-avoid-c-style-cast): GLSL has neither auto nor C++'s.

// Rightwards, upwards, and out of the picture.
struct Direction {
    float x;
    float y;
    float z;
};

// The settings of those four, as numbers. Phases are in 65536ths of a turn. A part that is off has
// only zeros.
struct Stack {
    float glow_phase;  // For each halving of the distance.
    float texture_phase;
    float texture_shade;

    Direction lamp;     // Its length is the light's strength.
    Direction halfway;  // Between the lamp and the eye. A surface that faces this way gleams.
    float ambient;
    float gloss;

    float outline_width;  // In samples.
    float samples_a_span;
    Light outline;

    bool filled;
    int inside_phase;
    int basin_phase;
    float first_level;
    float level_phase;
    Light interior;
};

JULIASCOPE_HD float within(float value, float low, float high) {
    value = value > low ? value : low;
    return value < high ? value : high;
}

// A tenth of a span from the set is about the palette's start. From there each halving of the
// distance goes on by the same amount.
JULIASCOPE_HD int glow_shift(Stack stack, float distance) {
    return int(stack.glow_phase * portable_log2(fma(0.1F, inverse(distance + 1e-12F), 1.0F)));
}

// A level counts from the view's first, so that a deep view looks like a wide one.
JULIASCOPE_HD float depth_of(Stack stack, float level) {
    return portable_log2(fma(within(level - stack.first_level, 0.0F, 1e9F), 0.25F, 1.0F));
}

// Each ring is rounded like a cushion: 0 at its edges, and 1 along its middle.
JULIASCOPE_HD float cushion_of(float level) {
    float across = level - float(int(level));
    return 4.0F * across * (1.0F - across);
}

JULIASCOPE_HD int inside_shift(Stack stack, float level, int basin) {
    return stack.inside_phase + basin * stack.basin_phase +
           int(fma(stack.level_phase, depth_of(stack, level), 800.0F * cushion_of(level)));
}

JULIASCOPE_HD int texture_shift(Stack stack, float pattern) {
    return int(stack.texture_phase * pattern);
}

// The palette alone would hide the texture at its lightest and its darkest.
JULIASCOPE_HD Light textured(Stack stack, Light light, float pattern) {
    return combined(light, fma(stack.texture_shade, pattern - 1.0F, 1.0F), light, 0.0F);
}

// The later rings sink into the interior's own colour.
JULIASCOPE_HD Light ringed(Stack stack, Light light, float level) {
    float depth = depth_of(stack, level);
    float share = fma(0.55F, cushion_of(level), 0.45F) * inverse(fma(0.2F * depth, depth, 1.0F));
    return combined(light, share, stack.interior, 1.0F - share);
}

// The ground slopes down from the set at one steady angle, as if it were carved. `normal` is from
// packed_normal(), and `turn` is -1 if that was for the opposite pixel.
JULIASCOPE_HD Light lit(Stack stack, Light light, uint normal, float turn) {
    float x = float(int(normal & 0xffffU) - 32768) * (turn * (0.6F / 32000.0F));
    float y = float(int(normal >> 16) - 32768) * (turn * (0.6F / 32000.0F));
    float diffuse = fma(x, stack.lamp.x, fma(y, stack.lamp.y, 0.8F * stack.lamp.z));
    float gleam = fma(x, stack.halfway.x, fma(y, stack.halfway.y, 0.8F * stack.halfway.z));
    gleam *= gleam;
    gleam *= gleam;
    gleam *= gleam;
    gleam *= gleam;
    gleam *= gleam;

    // Squared, the shadows are deeper than a real lamp's, and look more like them on a screen.
    float gain = stack.ambient + within(diffuse, 0.0F, 9.0F);
    gain *= gain;
    float shine = stack.gloss * gleam;
    light.r = within(fma(light.r, fma(3.0F, shine, gain), 0.04F * shine), 0.0F, 1.0F);
    light.g = within(fma(light.g, fma(3.0F, shine, gain), 0.04F * shine), 0.0F, 1.0F);
    light.b = within(fma(light.b, fma(3.0F, shine, gain), 0.04F * shine), 0.0F, 1.0F);
    return light;
}

// How much of a sample the outline covers.
JULIASCOPE_HD float outline_cover(Stack stack, float distance) {
    return within(fma(-distance, stack.samples_a_span, stack.outline_width + 0.5F), 0.0F, 1.0F);
}

// NOLINTEND(modernize-use-auto, modernize-avoid-c-style-cast)

#ifdef __cplusplus
}  // namespace juliascope::shading
#endif
