// Takes one sample through a colouring's layers. Like base_colouring.h, this text is compiled as
// C++, CUDA and GLSL. simd_layers-inl.h does the same for a row of samples.
#ifdef __cplusplus
#pragma once

#include "render/colour/blending.h"
#include "render/colour/layer_sources.h"

namespace juliascope::shading {
#endif

// All that is read of a sample and of its neighbours, once for all the layers.
struct Sample {
    Traced traced;
    SmoothCount count;
    int basin;  // 0 unless the orbit converged.
    PerSide rises;
    float tilt;
};

// A sample on its way up through the layers.
struct Mixture {
    LinearRgba colour;
    int shift;  // These two wait for the next layer that has a palette.
    float gain;
};

JULIASCOPE_HD Mixture under_all_layers(SettingsIn stack, bool inside) {
    Mixture mixture;
    mixture.colour.opacity = inside ? stack.inside_opacity : stack.outside_opacity;
    mixture.colour.rgb = scaled(stack.interior, inside ? stack.inside_opacity : 0.0F);
    mixture.shift = 0;
    mixture.gain = 1.0F;
    return mixture;
}

JULIASCOPE_HD Colour palette_colour_of(SettingsIn stack, LayerIn layer, Tables tables, Sample here,
                                       float value, int shift) {
    if (layer.kind == kind_glow) shift += glow_shift(layer, here.traced);
    if (layer.kind <= kind_glow) {
        if (layer.base.by_distance || layer.base.relief > 0.0F)
            return landscape_colour(layer.base, tables, here.count, here.basin, shift, here.rises);
        return plain_colour(layer.base, tables, here.count, here.basin, shift);
    }
    if (layer.kind == kind_value) shift += value_phase(layer, value);
    if (layer.kind == kind_rings) shift += ring_phase(layer, here.traced);
    if (layer.kind == kind_metal) shift += metal_phase(stack, layer, here.traced, here.tilt);
    return shifted_colour(layer.base, tables, shift);
}

// `value` is that of the layer's shade, or else the sample's pattern.
JULIASCOPE_HD Mixture with_layer(SettingsIn stack, LayerIn layer, Tables tables, Sample here,
                                 float value, Mixture mixture) {
    float share = layer.shade >= 0 && value == no_value
                      ? 0.0F
                      : coverage(stack, layer, here.traced, here.tilt);
    if (layer.kind == kind_shift) {
        if (share > 0.0F) {
            mixture.shift += shift_of(layer, value, share);
            mixture.gain *= gain_of(value, share);
        }
        return mixture;
    }
    if (share > 0.0F) {
        LinearRgb below = mixture.colour.rgb;
        LinearRgb top = layer.colour;
        if (layer.kind < kind_solid) {
            Colour found = palette_colour_of(stack, layer, tables_of(tables, layer), here, value,
                                             mixture.shift);
            top = scaled(linear_of(found), mixture.gain);
        }
        if (layer.kind == kind_rings) share *= ring_opacity(layer, here.traced);
        if (layer.kind == kind_light) top = lit(stack, layer, here.traced, here.tilt, below);
        if (layer.kind == kind_carved) top = carved(stack, layer, here.traced, below);
        if (layer.mode != blend_normal) top = blended(layer.mode, below, top);
        mixture.colour = covered(mixture.colour, top, share);
    }
    mixture.shift = 0;
    mixture.gain = 1.0F;
    return mixture;
}

#ifdef __cplusplus
}  // namespace juliascope::shading
#endif
