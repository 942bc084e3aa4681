// exercise: atomics
//
// A histogram of the counts, by atomics.
//
// Histogram colouring needs to know how many pixels have each count. Here the counts are from 0 to
// 255, and the 256 bins start at 0. But ++ is a load, an addition and a store, and thousands of
// threads do it to one bin at once.
//
// Task: lose no pixel. Look up atomicAdd.
// Question: what share of the pixels did ++ keep? Is it the same on every run?
#include "lab.cuh"

__global__ void histogram(const unsigned* counts, unsigned n, unsigned* bins) {
    for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        ++bins[counts[i]];  // TODO
}

__host__ __device__ Launch launch(Work work) {
    return {8 * work.multiprocessors, 256};
}
