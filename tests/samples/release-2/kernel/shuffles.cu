// exercise: shuffles
//
// Each step halves the number of lanes whose sums still matter.
#include "../lab.cuh"

constexpr unsigned last_bin = 255;

__global__ void histogram(const unsigned* counts, unsigned n, unsigned* bins) {
    __shared__ unsigned own[last_bin + 1];
    for (unsigned bin = threadIdx.x; bin <= last_bin; bin += blockDim.x) own[bin] = 0;
    __syncthreads();

    unsigned inside = 0;
    for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        if (counts[i] == last_bin) {
            ++inside;
        } else {
            atomicAdd(&own[counts[i]], 1);
        }
    }

    for (unsigned distance = 16; distance > 0; distance /= 2)
        inside += __shfl_down_sync(0xffffffff, inside, distance);
    if (threadIdx.x % 32 == 0) atomicAdd(&own[last_bin], inside);
    __syncthreads();

    for (unsigned bin = threadIdx.x; bin <= last_bin; bin += blockDim.x)
        atomicAdd(&bins[bin], own[bin]);
}

__host__ __device__ Launch launch(Work work) {
    return {8 * work.multiprocessors, 256};
}
