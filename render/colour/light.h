// Samples are averaged as amounts of light. The mean of their sRGB values would make every fine
// bright detail too dark. Nothing is rounded before encode().
//
// Libraries' powers differ in their last bits, so both curves are polynomials, which every device
// rounds alike. Each is within a fiftieth of an 8-bit step of sRGB's own.
#pragma once

#include "render/colour/colouring.h"

namespace juliascope {

// Each from 0 to 1, or a sum of such.
struct Light {
    float r = 0;
    float g = 0;
    float b = 0;

    JULIASCOPE_HD void add(Light more) {
        r += more.r;
        g += more.g;
        b += more.b;
    }
};

JULIASCOPE_HD float light_of(float srgb) {
    float curve = std::fma(0.087276263F, srgb, -0.30736496F);
    curve = std::fma(curve, srgb, 0.66715163F);
    curve = std::fma(curve, srgb, 0.5193846F);
    curve = std::fma(curve, srgb, 0.032745776F);
    curve = std::fma(curve, srgb, 0.00091690133F);
    return srgb > 0.04045F ? curve : srgb * (1 / 12.92F);
}

JULIASCOPE_HD float srgb_of(float light) {
    const float root = std::sqrt(std::sqrt(light));
    float curve = std::fma(0.08133088F, root, -0.33550491F);
    curve = std::fma(curve, root, 1.1226856F);
    curve = std::fma(curve, root, 0.19613398F);
    curve = std::fma(curve, root, -0.064611241F);
    return light > 0.0031308F ? curve : light * 12.92F;
}

JULIASCOPE_HD Light light_of(shading::Colour colour) {
    return {light_of(colour.r), light_of(colour.g), light_of(colour.b)};
}

// `share` is 1 over the number of samples in the sum.
JULIASCOPE_HD shading::Colour mean_of(Light sum, float share) {
    return {srgb_of(sum.r * share), srgb_of(sum.g * share), srgb_of(sum.b * share)};
}

// Red, green, blue and an opaque alpha, from the lowest byte up.
JULIASCOPE_HD std::uint32_t encode(shading::Colour colour) {
    const auto byte = [](float value) {
        // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative.
        return static_cast<std::uint32_t>(static_cast<int>(value * 255 + 0.5F));
    };
    return byte(colour.r) | byte(colour.g) << 8 | byte(colour.b) << 16 | 0xff000000U;
}

}  // namespace juliascope
