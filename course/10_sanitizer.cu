// exercise: sanitizer
//
// Two planted bugs, for the simulator or compute-sanitizer.
//
// This kernel finds edges: each is the difference between a count and the next, and the last is 0.
// One bug spoils some results. The other spoils none, so a check on a GPU cannot see it.
//
// Task: find the lines with the check's --simulate or, on a GPU, with these two. Then mend them.
//
//     compute-sanitizer --tool memcheck juliascope lab check --time-limit 60 10_sanitizer.cu
//     compute-sanitizer --tool racecheck juliascope lab check --time-limit 60 10_sanitizer.cu
//
// Question: which of a block's threads got wrong results? Why is the other bug worth mending?
#include "lab.cuh"

constexpr unsigned block_size = 256;

__global__ void find_edges(const unsigned* counts, unsigned n, unsigned* edges) {
    // The block's own counts, and the first of the next block's.
    __shared__ unsigned tile[block_size + 1];
    const unsigned i = blockIdx.x * block_size + threadIdx.x;
    tile[threadIdx.x] = counts[i];
    if (threadIdx.x == 0 && i + block_size < n) tile[block_size] = counts[i + block_size];

    if (i >= n) return;
    const unsigned here = tile[threadIdx.x];
    const unsigned next = i + 1 < n ? tile[threadIdx.x + 1] : here;
    edges[i] = here > next ? here - next : next - here;
}

__host__ __device__ Launch launch(Work work) {
    return {(work.n + block_size - 1) / block_size, block_size};
}
