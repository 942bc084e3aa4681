// How a paint kernel's threads share a rectangle of pixels.
#pragma once

#include "cuda/kernels/paint_blocks.h"
#include "render/colour/paint_params.h"

namespace juliascope {

// A block paints as many columns as it has threads.
template <typename PaintPixel>
__device__ __forceinline__ void paint_column(const PaintParams& params, PaintPixel paint_pixel) {
    const unsigned across = (params.width + paint_block_threads - 1) / paint_block_threads;
    const auto column = static_cast<int>(blockIdx.x % across * paint_block_threads + threadIdx.x);
    const int rows = rows_a_paint_thread(params.side);
    const int top = static_cast<int>(blockIdx.x / across) * rows;
    if (column >= params.width) return;
#pragma unroll 1
    for (int row = top; row < lesser(top + rows, params.height); ++row)
        paint_pixel(params, column, row);
}

}  // namespace juliascope
