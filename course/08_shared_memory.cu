// exercise: shared-memory
//
// The histogram again, in shared memory.
//
// Atomics on one address wait for each other, and most pixels fall into a few bins. Each block has
// some fast memory of its own, where it can keep private bins and add them to the true ones once.
// That memory starts as rubbish, and __syncthreads() makes a block's threads wait for each other.
//
// Task: clear `own`, count in it, and add it to `bins`, with a wait between each step and the next.
// Question: how many atomics reach global memory now, at most? How much faster is it?
#include "lab.cuh"

__global__ void histogram(const unsigned* counts, unsigned n, unsigned* bins) {
    // TODO: __shared__ unsigned own[256];
    for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        atomicAdd(&bins[counts[i]], 1);
}

__host__ __device__ Launch launch(Work work) {
    return {8 * work.multiprocessors, 256};
}
