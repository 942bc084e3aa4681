// Samples are lit and averaged as amounts of light. The mean of their sRGB values would make every
// fine bright detail too dark. Like colouring.h, this is compiled in three languages.
//
// Libraries' powers differ in their last bits, so both curves are polynomials, which every device
// rounds alike. Each is within a fiftieth of an 8-bit step of sRGB's own.
#ifdef __cplusplus
#pragma once

#include "render/colour/colouring.h"

namespace juliascope::shading {
#endif

// Each from 0 to 1, or a sum of such.
struct Light {
    float r;
    float g;
    float b;
};

JULIASCOPE_HD float light_of(float srgb) {
    float curve = fma(0.087276263F, srgb, -0.30736496F);
    curve = fma(curve, srgb, 0.66715163F);
    curve = fma(curve, srgb, 0.5193846F);
    curve = fma(curve, srgb, 0.032745776F);
    curve = fma(curve, srgb, 0.00091690133F);
    return srgb > 0.04045F ? curve : srgb * (1.0F / 12.92F);
}

JULIASCOPE_HD float srgb_of(float light) {
    float root = sqrt(sqrt(light));
    float curve = fma(0.08133088F, root, -0.33550491F);
    curve = fma(curve, root, 1.1226856F);
    curve = fma(curve, root, 0.19613398F);
    curve = fma(curve, root, -0.064611241F);
    return light > 0.0031308F ? curve : light * 12.92F;
}

JULIASCOPE_HD Light light_of(Colour colour) {
    Light light;
    light.r = light_of(colour.r);
    light.g = light_of(colour.g);
    light.b = light_of(colour.b);
    return light;
}

// `light` × `gain` + `more` × `share`.
JULIASCOPE_HD Light combined(Light light, float gain, Light more, float share) {
    light.r = fma(light.r, gain, more.r * share);
    light.g = fma(light.g, gain, more.g * share);
    light.b = fma(light.b, gain, more.b * share);
    return light;
}

// `share` is 1 over the number of samples in the sum.
JULIASCOPE_HD Colour mean_of(Light sum, float share) {
    Colour colour;
    colour.r = srgb_of(sum.r * share);
    colour.g = srgb_of(sum.g * share);
    colour.b = srgb_of(sum.b * share);
    return colour;
}

#ifdef __cplusplus
JULIASCOPE_HD Light operator+(Light a, Light b) {
    return {a.r + b.r, a.g + b.g, a.b + b.b};
}

}  // namespace juliascope::shading
#endif
