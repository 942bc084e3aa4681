// exercise: cooperative-groups
//
// Each thread sums in a register, each tile by shuffles, and the block in shared memory.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include "../lab.cuh"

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

    sum = cg::reduce(tile, sum, cg::plus<unsigned>());
    if (tile.thread_rank() == 0) atomicAdd(&block_sum, sum);
    block.sync();
    if (block.thread_rank() == 0) atomicAdd(total, block_sum);
}

__host__ __device__ Launch launch(Work work) {
    return {8 * work.multiprocessors, 256};
}
