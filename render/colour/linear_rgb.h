// Samples are lit and averaged in linear RGB, whose values are amounts of light. The mean of their
// sRGB values would make every fine bright detail too dark. Like base_colouring.h, this text is
// compiled as C++, CUDA and GLSL.
//
// Each library's pow() rounds in its own way, so both conversions are polynomials, which give the
// same bits on every device. Each is within a fiftieth of an 8-bit step of the true sRGB curve.
#ifdef __cplusplus
#pragma once

#include "render/colour/base_colouring.h"

namespace juliascope::shading {
#endif

// Each part runs from 0 to 1, unless this is a sum of several samples.
struct LinearRgb {
    float r;
    float g;
    float b;
};

// Premultiplied: `rgb` has been multiplied by the opacity, so samples can simply be added up.
struct LinearRgba {
    LinearRgb rgb;
    float opacity;
};

JULIASCOPE_HD float linear_of(float srgb) {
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

JULIASCOPE_HD LinearRgb linear_of(Colour colour) {
    LinearRgb light;
    light.r = linear_of(colour.r);
    light.g = linear_of(colour.g);
    light.b = linear_of(colour.b);
    return light;
}

JULIASCOPE_HD LinearRgb scaled(LinearRgb light, float gain) {
    light.r *= gain;
    light.g *= gain;
    light.b *= gain;
    return light;
}

JULIASCOPE_HD float peak_of(LinearRgb light) {
    float peak = light.r > light.g ? light.r : light.g;
    return peak > light.b ? peak : light.b;
}

// `light` × `gain` + `more` × `share`.
JULIASCOPE_HD LinearRgb weighted_sum(LinearRgb light, float gain, LinearRgb more, float share) {
    light.r = fma(light.r, gain, more.r * share);
    light.g = fma(light.g, gain, more.g * share);
    light.b = fma(light.b, gain, more.b * share);
    return light;
}

// The mean of some samples, in sRGB. `share` is 1 over the number of samples in the sum.
JULIASCOPE_HD Colour mean_of(LinearRgb sum, float share) {
    Colour colour;
    colour.r = srgb_of(sum.r * share);
    colour.g = srgb_of(sum.g * share);
    colour.b = srgb_of(sum.b * share);
    return colour;
}

#ifdef __cplusplus
JULIASCOPE_HD LinearRgb operator+(LinearRgb a, LinearRgb b) {
    return {a.r + b.r, a.g + b.g, a.b + b.b};
}

JULIASCOPE_HD LinearRgba operator+(LinearRgba a, LinearRgba b) {
    return {a.rgb + b.rgb, a.opacity + b.opacity};
}

}  // namespace juliascope::shading
#endif
