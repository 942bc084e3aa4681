// exercise: atomics
//
// An atomic addition is one step, which no other thread can come between.
#include "../lab.cuh"

__global__ void histogram(const unsigned* counts, unsigned n, unsigned* bins) {
    for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        atomicAdd(&bins[counts[i]], 1);
}

__host__ __device__ Launch launch(Work work) {
    return {8 * work.multiprocessors, 256};
}
