// How a layer's colour joins those below it, and what is done after the last layer. All of it is in
// linear light. Like base_colouring.h, this text is compiled as C++, CUDA and GLSL.
#ifdef __cplusplus
#pragma once

#include "render/colour/layer_params.h"

namespace juliascope::shading {
#endif

// The light of sRGB's middle grey. Overlaying it changes nothing, and contrast leaves it as it is.
const float middle_grey = 0.214F;

const float highlight_knee = 0.7F;  // Brighter light than this may roll off.

JULIASCOPE_HD float blended_part(int mode, float below, float top) {
    float headroom = clamp(1.0F - below, 0.0F, 1.0F);
    if (mode == blend_multiply) return below * top;
    if (mode == blend_screen) return fma(headroom, top, below);
    if (mode == blend_add) return below + top;
    if (mode == blend_lighten) return top > below ? top : below;
    if (mode == blend_darken) return top < below ? top : below;
    if (mode == blend_difference) return abs(top - below);
    if (mode != blend_overlay) return top;
    float darker = below * top * (1.0F / middle_grey);
    float lighter = fma(headroom * (1.0F / (1.0F - middle_grey)), top - middle_grey, below);
    return below < middle_grey ? darker : lighter;
}

JULIASCOPE_HD LinearRgb blended(int mode, LinearRgb below, LinearRgb top) {
    top.r = blended_part(mode, below.r, top.r);
    top.g = blended_part(mode, below.g, top.g);
    top.b = blended_part(mode, below.b, top.b);
    return top;
}

// `colour`, with a `share` of it replaced by the opaque `top`.
JULIASCOPE_HD LinearRgba covered(LinearRgba colour, LinearRgb top, float share) {
    colour.rgb = weighted_sum(colour.rgb, 1.0F - share, top, share);
    colour.opacity = fma(colour.opacity, 1.0F - share, share);
    return colour;
}

JULIASCOPE_HD bool is_graded(SettingsIn stack) {
    return stack.gain != 1.0F || stack.contrast != 1.0F || stack.saturation != 1.0F;
}

JULIASCOPE_HD bool has_finish(SettingsIn stack) {
    return is_graded(stack) || stack.rolls_off;
}

// Exposure, contrast and saturation.
JULIASCOPE_HD LinearRgba graded(SettingsIn stack, LinearRgba colour) {
    LinearRgb light = scaled(colour.rgb, stack.gain * inverse(colour.opacity + 1e-9F));
    float grey = fma(0.2126F, light.r, fma(0.7152F, light.g, 0.0722F * light.b));
    float stops = portable_log2(fma(grey, 1.0F / middle_grey, 1e-6F));
    float gain = colour.opacity * portable_exp2((stack.contrast - 1.0F) * stops);
    colour.rgb.r = gain * clamp(fma(stack.saturation, light.r - grey, grey), 0.0F, 1e6F);
    colour.rgb.g = gain * clamp(fma(stack.saturation, light.g - grey, grey), 0.0F, 1e6F);
    colour.rgb.b = gain * clamp(fma(stack.saturation, light.b - grey, grey), 0.0F, 1e6F);
    return colour;
}

// Compresses light above the knee by Reinhard's extended curve, so that what was white before the
// exposure is just white again. Red, green and blue share one gain, so a highlight keeps its hue
// and only pales a little.
JULIASCOPE_HD LinearRgba rolled_off(SettingsIn stack, LinearRgba colour) {
    float white = colour.opacity;
    float knee = highlight_knee * white;
    float peak = peak_of(colour.rgb);
    float over = peak - knee;
    float room = white - knee;
    float both = inverse((over + room) * peak + 1e-20F);  // One inverse serves for two.
    float pressed =
        clamp(fma(over * fma(over, stack.easing, room), both * peak, knee), 0.0F, white);
    float kept = pressed * both * (over + room);
    float pale = 0.25F * (1.0F - kept);
    float gain = over > 0.0F ? kept * (1.0F - pale) : 1.0F;
    float added = over > 0.0F ? pale * pressed : 0.0F;
    colour.rgb.r = clamp(fma(colour.rgb.r, gain, added), 0.0F, white);
    colour.rgb.g = clamp(fma(colour.rgb.g, gain, added), 0.0F, white);
    colour.rgb.b = clamp(fma(colour.rgb.b, gain, added), 0.0F, white);
    return colour;
}

JULIASCOPE_HD bool is_opaque(SettingsIn stack) {
    return stack.inside_opacity == 1.0F && stack.outside_opacity == 1.0F;
}

JULIASCOPE_HD LinearRgba finished(SettingsIn stack, LinearRgba colour) {
    if (is_opaque(stack)) colour.opacity = 1.0F;  // So that a GPU need not work it out.
    if (is_graded(stack)) colour = graded(stack, colour);
    return has_finish(stack) ? rolled_off(stack, colour) : colour;
}

#ifdef __cplusplus
}  // namespace juliascope::shading
#endif
