// Work that makes one picture from others, with no orbit and no colouring. Each kind is a plain
// value, to be called with every column and row of its width and height, in any order.
#pragma once

#include <variant>

#include "render/compute/surface.h"
#include "render/resample/plate_blend.h"
#include "render/resample/strip_gather.h"
#include "render/resample/yuv_packing.h"

namespace juliascope {

using Resampling = std::variant<StripGather, PlateBlend, YuvPacking>;

// Each makes the work write to `out`.
inline void aim(StripGather& gather, const Surface& out) {
    gather.out = out.pixels();
}

inline void aim(PlateBlend& blend, const Surface& out) {
    blend.target.out = reinterpret_cast<std::uint8_t*>(out.memory()->address);
    blend.target.out_step = static_cast<int>(out.channels().bytes());
    blend.target.out_pitch = Size{blend.width, blend.target.out_step}.area();
}

inline void aim(YuvPacking& packing, const Surface& out) {
    packing.out = static_cast<std::uint8_t*>(out.address(Channel::yuv));
}

// Both sides of the picture must be even.
inline YuvPacking yuv_packing(const Surface& rgb) {
    return {rgb.size().width / 2, rgb.size().height / 2,
            static_cast<const std::uint8_t*>(rgb.address(Channel::rgb)), nullptr};
}

// The size of a surface of Channel::yuv that holds a picture's three planes.
inline Size yuv_size(Size picture) {
    return {picture.width, picture.height / 2 * 3};
}

}  // namespace juliascope
