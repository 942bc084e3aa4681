// The kernels that colour samples where they lie, and that tally counts for a histogram colouring.
#pragma once

#include "render/core/host_device.h"

namespace juliascope {

constexpr int paint_block_threads = 128;

// With one sample a pixel, a thread paints several rows, or its setup would be much of its work.
JULIASCOPE_HD int rows_a_paint_thread(int samples_a_side) {
    return samples_a_side == 1 ? 4 : 1;
}

// The first takes (PaintParams), and the second (PaintParams, StackParams). A block paints as many
// columns as it has threads.
const void* paint_kernel();
const void* paint_stack_kernel();

constexpr int tally_block_threads = 1024;

// (HistogramGrid, const uint32_t* counts, uint32_t* bins), in any number of blocks: adds to `bins`.
const void* tally_kernel();

}  // namespace juliascope
