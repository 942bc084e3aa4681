// Rung 3: warp-shaped tiles.
//
// The 32 lanes of a warp step together, and a lane whose pixel has escaped idles until the last one
// is done. Near pixels have near counts, so a warp should cover a compact tile, not a long row.
// Here 32 consecutive threads take 8x4 pixels, whatever the shape of their block.
#include "cuda/kernels/kernel.h"

namespace juliascope {

template <typename T>
__global__ void warp_tiles(const Frame<T> frame, const Tiles tiles) {
    const unsigned block_size = blockDim.x * blockDim.y;
    const unsigned thread = blockIdx.x * block_size + threadIdx.y * blockDim.x + threadIdx.x;

    for (unsigned slot = thread; slot < tiles.count * warp_size; slot += gridDim.x * block_size) {
        const auto [column, row] = tiles.pixel(slot / warp_size, slot % warp_size);
        if (column < frame.width && row < frame.height) frame.compute(column, row);
    }
}

KernelCode warp_tiles_kernel() {
    return {warp_tiles<float>, warp_tiles<double>};
}

}  // namespace juliascope
