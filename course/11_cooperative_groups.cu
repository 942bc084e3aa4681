// exercise: cooperative-groups
//
// A reduction, with cooperative groups.
//
// A reduction makes one value of many: here, the total of a picture's counts. Cooperative groups
// give names to the threads that work together. A block is a group, and so is each tile of 32
// threads that is cut from it. cg::reduce(tile, value, cg::plus<unsigned>()) gives every thread of
// a tile the sum of their values, by the shuffles that exercise 9 had you write.
//
// Task: sum over each tile, then over the block in `block_sum`, and add that to `total` once.
// Question: how many atomics reach global memory now? Time it with one for each thread instead.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include "lab.cuh"

namespace cg = cooperative_groups;

__global__ void add_up(const unsigned* counts, unsigned n, unsigned* total) {
    const cg::thread_block block = cg::this_thread_block();
    const cg::thread_block_tile<32> tile = cg::tiled_partition<32>(block);
    __shared__ unsigned block_sum;
    if (block.thread_rank() == 0) block_sum = 0;
    block.sync();

    unsigned sum = 0;
    for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        sum += counts[i];

    // TODO: the other 31 threads' sums are lost.
    if (tile.thread_rank() == 0) atomicAdd(&block_sum, sum);
    // TODO: the other tiles may not have added theirs yet.
    if (block.thread_rank() == 0) atomicAdd(total, block_sum);
}

__host__ __device__ Launch launch(Work work) {
    return {8 * work.multiprocessors, 256};
}
