// exercise: shuffles
//
// The histogram once more, with warp shuffles.
//
// The fullest bin is the last, for pixels that never escape. A thread can count those in a
// register, and the 32 lanes of a warp can add up their registers with no memory at all:
// __shfl_down_sync(0xffffffff, value, d) gives a lane the value of the lane d places above it.
//
// Task: leave the warp's sum in lane 0, in five steps.
// Question: compare the time with those of exercises 7 and 8. What sets the least possible time?
#include "lab.cuh"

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

    // TODO: the other 31 lanes' sums are lost.
    if (threadIdx.x % 32 == 0) atomicAdd(&own[last_bin], inside);
    __syncthreads();

    for (unsigned bin = threadIdx.x; bin <= last_bin; bin += blockDim.x)
        atomicAdd(&bins[bin], own[bin]);
}

__host__ __device__ Launch launch(Work work) {
    return {8 * work.multiprocessors, 256};
}
