// Shares a picture out between as many blocks as the GPU holds at once, so that each warp sees many
// tiles. Tiles are dealt to the blocks in turn, and within a block to whichever warp is free.
#pragma once

#include "cuda/kernels/lanes.cuh"

namespace juliascope {

// Calls `use` with the number of a tile, in all lanes of a warp together. A partial warp at the end
// of a block gets no tiles, unless it is the block's only warp.
template <typename Use>
__device__ __forceinline__ void for_dealt_tiles(const Tiles& tiles, Use use) {
    __shared__ unsigned turns_taken;
    if (thread_in_block() == 0) turns_taken = 0;
    __syncthreads();
    const unsigned first_thread = from_first_lane(thread_in_block());
    if (first_thread > 0 && first_thread + warp_size > threads_in_block()) return;
    for (;;) {
        // With atomicAdd, the compiler would spend ten instructions on merging the lanes' sums.
        const unsigned turn = my_lane() == 0 ? atomicInc(&turns_taken, 0x7fffffff) : 0;
        const unsigned tile = from_first_lane(turn) * gridDim.x + blockIdx.x;
        if (tile >= tiles.count) break;
        use(tile);
    }
}

}  // namespace juliascope
