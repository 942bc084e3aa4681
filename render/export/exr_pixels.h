// What an .exr holds for each pixel: its linear colour, and data for a compositor. The colour is
// the mean of the pixel's samples. The data are those of its centre, since a mean of counts or of
// basins' numbers would mean nothing.
#pragma once

#include <cstddef>
#include <vector>

#include "render/colour/linear_rgb.h"
#include "render/compute/job.h"
#include "render/compute/surface.h"

namespace juliascope {

struct ExrPixel {
    shading::LinearRgba colour;
    std::uint32_t count;
    float fraction;
    float smooth;  // count + fraction. A float has no room for the fraction of a large count.
    float distance;
    float normal_x;
    float normal_y;
    float inside;
    std::uint32_t basin;
};

struct ExrChannel {
    const char* name;
    std::size_t offset;  // In an ExrPixel.
    bool is_integer = false;
};

inline constexpr ExrChannel exr_opacity{"A", offsetof(ExrPixel, colour.opacity)};

// The channels that every file has.
inline constexpr std::array exr_channels{
    ExrChannel{"R", offsetof(ExrPixel, colour.rgb.r)},
    ExrChannel{"G", offsetof(ExrPixel, colour.rgb.g)},
    ExrChannel{"B", offsetof(ExrPixel, colour.rgb.b)},
    ExrChannel{"count", offsetof(ExrPixel, count), true},
    ExrChannel{"fraction", offsetof(ExrPixel, fraction)},
    ExrChannel{"smooth", offsetof(ExrPixel, smooth)},
    ExrChannel{"distance", offsetof(ExrPixel, distance)},
    ExrChannel{"normal.X", offsetof(ExrPixel, normal_x)},
    ExrChannel{"normal.Y", offsetof(ExrPixel, normal_y)},
    ExrChannel{"inside", offsetof(ExrPixel, inside)},
    ExrChannel{"basin", offsetof(ExrPixel, basin), true},
};

// What a device must compute for the data.
constexpr Channels exr_data_channels{Channel::count, Channel::fraction, Channel::distance,
                                     Channel::normal, Channel::inner_basin};

// Some whole rows of a picture, in host memory.
struct ExrRows {
    std::span<const std::byte> colours;  // Of Channel::linear.
    const Job& job;                      // Its rectangle is those rows.
    const Surface& data;                 // That job's exr_data_channels.

    // `row` counts from the first of these rows.
    [[nodiscard]] std::vector<ExrPixel> pixels(int row) const;
};

}  // namespace juliascope
