// A colouring's layers as numbers, and what they know about a sample. Like base_colouring.h, this
// text is compiled as C++, CUDA and GLSL. render/paint/colour_params.h works the numbers out.
#ifdef __cplusplus
#pragma once

#include "render/colour/linear_rgb.h"

namespace juliascope::shading {
#endif

// What a layer does. The first five look a colour up in the layer's palette.
const int kind_count = 0;
const int kind_glow = 1;
const int kind_value = 2;  // At the place that a texture or a shade gives.
const int kind_rings = 3;
const int kind_metal = 4;
const int kind_solid = 5;
const int kind_shift = 6;  // Moves the next layer that has a palette along that palette.
const int kind_light = 7;
const int kind_carved = 8;

// In the order of BlendMode.
const int blend_normal = 0;
const int blend_multiply = 1;
const int blend_screen = 2;
const int blend_add = 3;
const int blend_overlay = 4;
const int blend_lighten = 5;
const int blend_darken = 6;
const int blend_difference = 7;

const float no_value = -2.0F;  // A shade gives this where it is undefined. Its layer is then clear.

// Rightwards, upwards, and out of the picture.
struct Direction {
    float x;
    float y;
    float z;
};

// Phases are in 65536ths of a turn of the palette.
struct LayerParams {
    int kind;
    int mode;
    int shade;  // The number of the shade that gives its value, or -1.

    float inside_opacity;
    float outside_opacity;
    int nearness;     // 1 if it shows only near the set, -1 if only far from it, and else 0.
    float reach;      // In samples: the distance from the set at which a sharp edge has faded.
    float per_width;  // 1 over that distance in spans.
    float softness;

    int first_phase_step;  // Where its two tables start; see tables.h.
    int first_colour;
    BaseParams base;
    float phase;       // The place for a value of 0...
    float phase_rate;  // ...and the change for each unit of the value.
    int basin_phase;   // From the rings of one basin to those of the next.
    float first_level;
    LinearRgb colour;

    Direction lamp;
    Direction halfway;  // Between the lamp and the eye. A surface that faces this way gleams.
    float ambient;
    float gloss;
};

// What all the layers share, and what is done after them.
struct StackSettings {
    LinearRgb interior;
    float inside_opacity;  // Of what lies under the layers: 1, or 0 for a transparent picture.
    float outside_opacity;
    float per_normal;  // Unpacks a normal. It is negative for a mirrored picture's second half.
    float samples_per_span;
    float pixels_per_span;

    float gain;
    float contrast;
    float saturation;
    bool rolls_off;  // Whether any light can pass white.
    float easing;  // How little highlights are compressed, from 1 for not at all; see rolled_off().
};

// What the layers know about one sample. A channel that none of them reads is 0.
struct Traced {
    bool inside;
    float distance;  // To the set, in spans.
    uint normal;     // The direction away from the set, as two 16-bit numbers.
    float pattern;   // Outside: the texture, from -1 to 1. Inside: the level of interior.h.
    int basin;       // Inside: the basin of the orbit's attractor.
};

#ifdef __cplusplus
// GLSL has no references, and passes these by value.
using LayerIn = const LayerParams&;
using SettingsIn = const StackSettings&;

// The layers that show, in the order in which they are worked out. That is from the bottom up,
// except that a layer which shifts comes before the layer which it moves.
struct StackParams {
    static constexpr int capacity = 9;  // A formula with no escape adds rings to the user's layers.

    StackSettings settings;
    bool reads_slopes;  // Whether a layer needs tilt_of() in layer_sources.h.
    int count;
    LayerParams layers[capacity];  // NOLINT(*-avoid-c-arrays): a GPU cannot call std::array's code.
};

JULIASCOPE_HD Tables tables_of(Tables all, LayerIn layer) {
    return {all.phases + layer.first_phase_step, all.palette + layer.first_colour};
}

}  // namespace juliascope::shading
#endif
