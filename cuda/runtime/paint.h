// The kernels that colour samples where they lie, and that tally counts for a histogram colouring.
#pragma once

#include "cuda/kernels/paint_blocks.h"

namespace juliascope {

// The first takes (PaintParams), and the second (PaintParams, StackParams). A block paints as many
// columns as it has threads.
const void* paint_kernel();
const void* paint_stack_kernel();

constexpr int tally_block_threads = 1024;

// (HistogramGrid, const uint32_t* counts, uint32_t* bins), in any number of blocks: adds to `bins`.
const void* tally_kernel();

}  // namespace juliascope
