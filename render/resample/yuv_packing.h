// From 8-bit RGB to what video encoders take: a plane of luma, and two of chroma at half the width
// and height, by the matrix of Rec. 709 in its limited range. That is half as many bytes.
#pragma once

#include <cstddef>
#include <cstdint>

#include "render/core/host_device.h"

namespace juliascope {

struct YuvPacking {
    int width;  // In squares of 2×2 pixels.
    int height;
    const std::uint8_t* rgb;
    std::uint8_t* out;

    // The coefficients are in 65536ths.
    JULIASCOPE_HD void operator()(int column, int row) const {
        int red = 0;
        int green = 0;
        int blue = 0;
        JULIASCOPE_UNROLL
        for (int corner = 0; corner < 4; ++corner) {
            const int at = (2 * row + corner / 2) * 2 * width + 2 * column + corner % 2;
            const std::uint8_t* pixel = rgb + std::ptrdiff_t{3} * at;
            out[at] = static_cast<std::uint8_t>(
                (11966 * pixel[0] + 40254 * pixel[1] + 4064 * pixel[2] + (33 << 15)) >> 16);
            red += pixel[0];
            green += pixel[1];
            blue += pixel[2];
        }
        const int at = (4 * height + row) * width + column;
        out[at] = static_cast<std::uint8_t>(
            (-6596 * red - 22188 * green + 28784 * blue + (257 << 17)) >> 18);
        out[at + width * height] = static_cast<std::uint8_t>(
            (28784 * red - 26145 * green - 2639 * blue + (257 << 17)) >> 18);
    }
};

}  // namespace juliascope
