// exercise: shared-memory
//
// Clear, count, and hand in. A thread may start a step only when all have ended the one before.
#include "../lab.cuh"

constexpr unsigned bin_count = 256;

__global__ void histogram(const unsigned* counts, unsigned n, unsigned* bins) {
    __shared__ unsigned own[bin_count];
    for (unsigned bin = threadIdx.x; bin < bin_count; bin += blockDim.x) own[bin] = 0;
    __syncthreads();

    for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        atomicAdd(&own[counts[i]], 1);
    __syncthreads();

    for (unsigned bin = threadIdx.x; bin < bin_count; bin += blockDim.x)
        atomicAdd(&bins[bin], own[bin]);
}

__host__ __device__ Launch launch(Work work) {
    return {8 * work.multiprocessors, 256};
}
