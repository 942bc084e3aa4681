// The shape of a paint kernel's launch.
#pragma once

#include "render/core/host_device.h"

namespace juliascope {

constexpr int paint_block_threads = 128;

// With one sample a pixel, a thread paints several rows, or its setup would be much of its work.
JULIASCOPE_HD int rows_a_paint_thread(int samples_a_side) {
    return samples_a_side == 1 ? 4 : 1;
}

}  // namespace juliascope
