// Rung 2: a grid-stride loop.
//
// The image is cut into patches of a block's shape. A block computes one patch, then skips ahead by
// the number of blocks, and so on to the end. The launch no longer has to fit the image: one block
// of one thread gives the same picture as a million threads, only later.
//
// The block's shape now matters. The GPU runs threads in warps of 32, taken row by row from the
// block, and a warp runs until its slowest pixel is done. Try 32x8 against 8x32.
#include "cuda/kernels/kernel.h"

namespace juliascope {

template <typename T>
__global__ void grid_stride(const Frame<T> frame) {
    const unsigned across = (frame.width + blockDim.x - 1) / blockDim.x;
    const unsigned down = (frame.height + blockDim.y - 1) / blockDim.y;

    for (unsigned patch = blockIdx.x; patch < across * down; patch += gridDim.x) {
        const unsigned column = patch % across * blockDim.x + threadIdx.x;
        const unsigned row = patch / across * blockDim.y + threadIdx.y;
        if (column < frame.width && row < frame.height) frame.compute(column, row);
    }
}

KernelCode grid_stride_kernel() {
    return {grid_stride<float>, grid_stride<double>};
}

}  // namespace juliascope
