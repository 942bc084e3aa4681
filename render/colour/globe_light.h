// The light on the Riemann sphere's globe, which is laid over a finished picture. Like
// base_colouring.h, this text is compiled as both C++ and GLSL.
#ifdef __cplusplus
#pragma once

#include "render/colour/three_languages.h"

namespace juliascope::shading {
#endif

// Each sRGB part of the picture, from 0 to 1, becomes part × keep + shine.
struct GlobeLight {
    float keep;
    float shine;
    float cover;  // The share of the pixel that lies on the globe. The rest is background.
};

// (x, y) is in the unit disc, and `pixel` is a pixel's width there. (lamp_x, lamp_y) is the point
// of the disc at which the globe faces the lamp.
JULIASCOPE_HD GlobeLight globe_light(float x, float y, float pixel, float lamp_x, float lamp_y) {
    // On a unit sphere, a point is its own normal.
    float radius_squared = x * x + y * y;
    float z = sqrt(clamp(1.0F - radius_squared, 0.0F, 1.0F));
    float lamp_z = sqrt(1.0F - lamp_x * lamp_x - lamp_y * lamp_y);
    float diffuse = x * lamp_x + y * lamp_y + z * lamp_z;
    // Blinn's highlight: the cosine to the direction halfway between lamp and eye, to the 64th.
    float highlight = clamp((diffuse + z) / sqrt(2.0F + 2.0F * lamp_z), 0.0F, 1.0F);
    for (int i = 0; i < 6; ++i) highlight *= highlight;

    GlobeLight light;
    light.shine = 0.2F * highlight;
    // The light wraps around to the far limb, so no part is lost in shadow. The whole limb is a
    // little darker, which sets a white globe off from white paper.
    float wrapped = 0.5F + 0.5F * diffuse;
    float amount = (0.08F + 1.05F * wrapped * wrapped * wrapped) * (0.7F + 0.3F * z);
    // The square root takes an amount of light to about its sRGB value.
    light.keep = (1.0F - light.shine) * sqrt(clamp(amount, 0.0F, 1.0F));
    light.cover = clamp(0.5F + (1.0F - sqrt(radius_squared)) / pixel, 0.0F, 1.0F);
    return light;
}

#ifdef __cplusplus
}  // namespace juliascope::shading
#endif
