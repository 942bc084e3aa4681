// exercise: sanitizer
//
// No load passes the end, and a barrier stands between the writes to the tile and the reads.
#include "../lab.cuh"

constexpr unsigned block_size = 256;

__global__ void find_edges(const unsigned* counts, unsigned n, unsigned* edges) {
    // The block's own counts, and the first of the next block's.
    __shared__ unsigned tile[block_size + 1];
    const unsigned i = blockIdx.x * block_size + threadIdx.x;
    if (i < n) tile[threadIdx.x] = counts[i];
    if (threadIdx.x == 0 && i + block_size < n) tile[block_size] = counts[i + block_size];
    __syncthreads();

    if (i >= n) return;
    const unsigned here = tile[threadIdx.x];
    const unsigned next = i + 1 < n ? tile[threadIdx.x + 1] : here;
    edges[i] = here > next ? here - next : next - here;
}

__host__ __device__ Launch launch(Work work) {
    return {(work.n + block_size - 1) / block_size, block_size};
}
