// The one place where a colour is rounded.
#pragma once

#include "render/colour/base_colouring.h"

namespace juliascope {

// What is added to a value before it is truncated to 8 bits: 0.5 for plain rounding. Dithering
// varies the amount in a 4×4 Bayer pattern, so that a slow gradient shows no bands. The pattern is
// fixed to the picture, so a film does not shimmer. It spans a little less than one step, so a
// colour that 8 bits hold exactly is left unchanged.
JULIASCOPE_HD float rounding_at(int x, int y, bool dithers) {
    const int both = x ^ y;
    const int rank = (both & 1) << 3 | (y & 1) << 2 | (both & 2) | (y & 2) >> 1;
    return std::fma(static_cast<float>(2 * rank - 15), dithers ? 0.9F / 32 : 0.0F, 0.5F);
}

// Red, green, blue and opacity, from the lowest byte up.
JULIASCOPE_HD std::uint32_t encode(shading::Colour colour, float rounding = 0.5F,
                                   float opacity = 1) {
    const auto byte = [=](float value) {
        return static_cast<std::uint32_t>(static_cast<int>(value * 255 + rounding));
    };
    return byte(colour.r) | byte(colour.g) << 8 | byte(colour.b) << 16 | byte(opacity) << 24;
}

JULIASCOPE_HD std::uint16_t in_16_bits(float value) {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): the value is never negative.
    return static_cast<std::uint16_t>(lesser(static_cast<int>(value * 65535 + 0.5F), 65535));
}

}  // namespace juliascope
