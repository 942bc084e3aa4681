// Shares a picture out between as many blocks as the GPU holds at once, so that each warp sees many
// tiles. Tiles are dealt to the blocks in turn, and within a block to whichever warp is free.
#pragma once

#include "cuda/kernels/lanes.cuh"
#include "cuda/kernels/tiles.h"

namespace juliascope {

// Calls `use` with the column and row of a pixel, in all lanes of a warp together. Some of those
// pixels lie beyond the picture's edge.
template <typename Use>
__device__ __forceinline__ void for_dealt_pixels(const Tiles& tiles, Use use) {
    __shared__ unsigned slots_taken;
    if (threadIdx.x == 0 && threadIdx.y == 0) slots_taken = 0;
    __syncthreads();
    for (;;) {
        // Each lane takes a slot, and 32 slots make one of this block's tiles.
        const unsigned slot = atomicAdd(&slots_taken, 1);
        const unsigned tile = slot / warp_size * gridDim.x + blockIdx.x;
        if (!__any_sync(all_lanes, tile < tiles.count)) break;
        const auto [column, row] = tiles.pixel(tile, slot % warp_size);
        use(column, row);
    }
}

}  // namespace juliascope
