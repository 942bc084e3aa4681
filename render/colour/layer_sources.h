// What each kind of layer makes of a sample: how much of it the layer covers, and with which colour
// or light. Like base_colouring.h, this text is compiled as C++, CUDA and GLSL.
#ifdef __cplusplus
#pragma once

#include "render/colour/layer_params.h"

namespace juliascope::shading {
#endif

// NOLINTBEGIN(*-use-auto, *-avoid-c-style-cast): as GLSL needs.

// From 1 on the set's edge to 0 far from it. A sharp edge fades out across one sample. For a soft
// edge the distance is multiplied by the tilt, or the glow would have a hole at each saddle, where
// the estimate soars; see tilt_of().
JULIASCOPE_HD float nearness(SettingsIn stack, LayerIn layer, Traced here, float tilt) {
    float sharp = clamp(fma(-here.distance, stack.samples_per_span, layer.reach), 0.0F, 1.0F);
    if (layer.softness == 0.0F) return sharp;
    float away = fma(clamp(here.distance * tilt * layer.per_width, 0.0F, 1e6F), 1.5F, 1.0F);
    float soft = inverse(away * away * away);
    return fma(layer.softness, soft - sharp, sharp);
}

// The layer's opacity at this sample, times its mask.
JULIASCOPE_HD float coverage(SettingsIn stack, LayerIn layer, Traced here, float tilt) {
    float share = layer.outside_opacity;
    if (layer.nearness != 0) {
        float close = nearness(stack, layer, here, tilt);
        share *= layer.nearness > 0 ? close : 1.0F - close;
    }
    return here.inside ? layer.inside_opacity : share;
}

// The palette starts about a tenth of a span from the set.
JULIASCOPE_HD int glow_shift(LayerIn layer, Traced here) {
    return int(layer.phase_rate * portable_log2(fma(0.1F, inverse(here.distance + 1e-12F), 1.0F)));
}

// The CPU also runs these on inside samples, and drops the result. The cap stops their overflow.
JULIASCOPE_HD int value_phase(LayerIn layer, float value) {
    return int(fma(layer.phase_rate, value < 2.0F ? value : 2.0F, layer.phase));
}

JULIASCOPE_HD int shift_of(LayerIn layer, float value, float share) {
    return int(layer.phase_rate * share * (value < 2.0F ? value : 2.0F));
}

// A layer that shifts also darkens its troughs, or it would not show where the palette is flat.
JULIASCOPE_HD float gain_of(float value, float share) {
    return fma(0.3F * share, value - 1.0F, 1.0F);
}

// log₂(1 + n/4), for a level n past the view's first. So a deep view looks like a wide one.
JULIASCOPE_HD float ring_depth(LayerIn layer, float level) {
    return portable_log2(fma(clamp(level - layer.first_level, 0.0F, 1e9F), 0.25F, 1.0F));
}

// Each ring is rounded like a cushion: 0 at its edges, and 1 along its middle.
JULIASCOPE_HD float ring_height(float level) {
    float across = level - float(int(level));
    return 4.0F * across * (1.0F - across);
}

JULIASCOPE_HD int ring_phase(LayerIn layer, Traced here) {
    float depth = ring_depth(layer, here.pattern);
    return int(layer.phase) + here.basin * layer.basin_phase +
           int(fma(layer.phase_rate, depth, 800.0F * ring_height(here.pattern)));
}

// The rings' edges, and the deeper rings, let what is below them show through.
JULIASCOPE_HD float ring_opacity(LayerIn layer, Traced here) {
    float depth = ring_depth(layer, here.pattern);
    return fma(0.55F, ring_height(here.pattern), 0.45F) * inverse(fma(0.2F * depth, depth, 1.0F));
}

// The direction away from the set, with the length `size`.
JULIASCOPE_HD Direction away_from_set(SettingsIn stack, Traced here, float size) {
    Direction away;
    away.x = float(int(here.normal & 0xffffU) - 32768) * (stack.per_normal * size);
    away.y = float(int(here.normal >> 16) - 32768) * (stack.per_normal * size);
    away.z = 0.0F;
    return away;
}

JULIASCOPE_HD float along(Direction a, Direction b) {
    return fma(a.x, b.x, fma(a.y, b.y, a.z * b.z));
}

// How much the distance changes from `here` to its two neighbours along one axis, on average. A
// neighbour that the picture lacks is below 0.
JULIASCOPE_HD float distance_change(float here, float before, float after) {
    float back = abs(here - before);
    float on = abs(here - after);
    float both = before < 0.0F ? on : (after < 0.0F ? back : 0.5F * (back + on));
    return before < 0.0F && after < 0.0F ? 0.0F : both;
}

// How steep the ground is, from 0 to 1. Between two parts of a set lies a saddle, around which the
// direction away from the set spins, and ground of one steepness would have a dimple there. A true
// distance changes by at most a pixel for each pixel, but the estimate soars at a saddle. So the
// ground levels out where the estimate changes too fast.
JULIASCOPE_HD float tilt_of(SettingsIn stack, float change_across, float change_down) {
    float x = clamp(change_across * stack.pixels_per_span, 0.0F, 1e6F);
    float y = clamp(change_down * stack.pixels_per_span, 0.0F, 1e6F);
    float excess = fma(0.25F, fma(x, x, y * y), 1.0F);
    return inverse_root(excess * inverse_root(excess));
}

// The unit normal of ground that falls away from the set.
JULIASCOPE_HD Direction ground_normal(SettingsIn stack, Traced here, float tilt) {
    Direction normal = away_from_set(stack, here, 0.75F * tilt);
    float rest = fma(-0.5625F * tilt, tilt, 1.0F);
    normal.z = rest * inverse_root(rest);
    return normal;
}

JULIASCOPE_HD int metal_phase(SettingsIn stack, LayerIn layer, Traced here, float tilt) {
    return value_phase(layer, along(ground_normal(stack, here, tilt), layer.lamp));
}

// The 32nd power, in five squarings.
JULIASCOPE_HD float gleam_of(float facing) {
    facing *= facing;
    facing *= facing;
    facing *= facing;
    facing *= facing;
    return facing * facing;
}

// Blinn-Phong lighting, in which level ground keeps its colour. Light in a hollow has bounced off
// the same colour several times, so shadows are made more saturated, and not grey. Green falls the
// most and red the least, or a yellow's shadow would look olive.
JULIASCOPE_HD LinearRgb lit(SettingsIn stack, LayerIn layer, Traced here, float tilt,
                            LinearRgb colour) {
    Direction normal = ground_normal(stack, here, tilt);
    float matte = clamp(layer.ambient + along(normal, layer.lamp), 0.0F, 9.0F);
    float shine = layer.gloss * gleam_of(along(normal, layer.halfway));
    float gain = fma(2.5F, shine, matte * matte);
    float bounced = clamp(1.4F * (1.0F - gain), 0.0F, 1.0F);
    float peak = peak_of(colour) + 1e-6F;
    float per_peak = inverse(peak);
    // A highlight rolls off towards the brightest that this hue can be.
    float more = gain - 1.0F;
    float room = clamp(1.0F - peak, 0.0F, 1.0F);
    gain = more > 0.0F ? fma(more * room, inverse(fma(more, peak, room) + 1e-6F), 1.0F) : gain;
    float r = colour.r * per_peak;
    float g = colour.g * per_peak;
    float b = colour.b * per_peak;
    float sheen = 0.06F * shine;
    gain *= 1.0F - sheen;
    colour.r = fma(colour.r * fma(bounced, r - 1.0F, 1.0F), gain, sheen);
    colour.g = fma(colour.g * fma(bounced, fma(g * g, g * g, -1.0F), 1.0F), gain, sheen);
    colour.b = fma(colour.b * fma(bounced, fma(b, b, -1.0F), 1.0F), gain, sheen);
    return colour;
}

// Harder lighting, of ground that has one steepness everywhere, as if it were carved.
JULIASCOPE_HD LinearRgb carved(SettingsIn stack, LayerIn layer, Traced here, LinearRgb colour) {
    Direction normal = away_from_set(stack, here, 0.6F);
    normal.z = 0.8F;
    // Squaring makes the shadows deeper than a real lamp's, which looks better on a screen.
    float matte = layer.ambient + clamp(along(normal, layer.lamp), 0.0F, 9.0F);
    float shine = layer.gloss * gleam_of(along(normal, layer.halfway));
    float gain = fma(3.0F, shine, matte * matte);
    colour.r = clamp(fma(colour.r, gain, 0.04F * shine), 0.0F, 1.0F);
    colour.g = clamp(fma(colour.g, gain, 0.04F * shine), 0.0F, 1.0F);
    colour.b = clamp(fma(colour.b, gain, 0.04F * shine), 0.0F, 1.0F);
    return colour;
}

// NOLINTEND(*-use-auto, *-avoid-c-style-cast)

#ifdef __cplusplus
}  // namespace juliascope::shading
#endif
