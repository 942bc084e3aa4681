// How a layer's colour joins those below it, and what is done after the last layer. All of it is in
// linear light. Like base_colouring.h, this text is compiled as C++, CUDA and GLSL.
#ifdef __cplusplus
#pragma once

#include "render/colour/layer_params.h"

namespace juliascope::shading {
#endif

// The light of sRGB's middle grey. Overlaying it changes nothing, and contrast leaves it as it is.
const float middle_grey = 0.214F;

JULIASCOPE_HD float blended_part(int mode, float below, float top) {
    float headroom = clamped(1.0F - below, 0.0F, 1.0F);
    if (mode == blend_multiply) return below * top;
    if (mode == blend_screen) return fma(headroom, top, below);
    if (mode == blend_add) return below + top;
    if (mode == blend_lighten) return top > below ? top : below;
    if (mode == blend_darken) return top < below ? top : below;
    if (mode == blend_difference) return top > below ? top - below : below - top;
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

JULIASCOPE_HD bool has_finish(SettingsIn stack) {
    return stack.gain != 1.0F || stack.contrast != 1.0F || stack.saturation != 1.0F ||
           stack.knee < 1.0F;
}

// Exposure, contrast and saturation. Then light above the knee is pressed in below 1, with its
// three parts together, so that a highlight keeps its hue and only pales a little.
JULIASCOPE_HD LinearRgba finished(SettingsIn stack, LinearRgba colour) {
    LinearRgb light = scaled(colour.rgb, stack.gain * inverse(colour.opacity + 1e-9F));
    float grey = fma(0.2126F, light.r, fma(0.7152F, light.g, 0.0722F * light.b));
    float stops = portable_log2(fma(grey, 1.0F / middle_grey, 1e-6F));
    float gain = portable_exp2((stack.contrast - 1.0F) * stops);
    light.r = gain * clamped(fma(stack.saturation, light.r - grey, grey), 0.0F, 1e6F);
    light.g = gain * clamped(fma(stack.saturation, light.g - grey, grey), 0.0F, 1e6F);
    light.b = gain * clamped(fma(stack.saturation, light.b - grey, grey), 0.0F, 1e6F);

    float peak = peak_of(light) + 1e-9F;
    float over = clamped(peak - stack.knee, 0.0F, 1e30F);
    float room = 1.0F - stack.knee;
    float pressed = fma(room * over, inverse(over + room + 1e-9F), stack.knee);
    float kept = over > 0.0F ? pressed * inverse(peak) : 1.0F;
    float pale = 0.25F * clamped(1.0F - kept, 0.0F, 1.0F);
    light.r = clamped(fma(light.r, kept * (1.0F - pale), pale * pressed), 0.0F, 1.0F);
    light.g = clamped(fma(light.g, kept * (1.0F - pale), pale * pressed), 0.0F, 1.0F);
    light.b = clamped(fma(light.b, kept * (1.0F - pale), pale * pressed), 0.0F, 1.0F);
    colour.rgb = scaled(light, colour.opacity);
    return colour;
}

#ifdef __cplusplus
}  // namespace juliascope::shading
#endif
