// exercise: vector-add
//
// The grid is rounded up, and the threads that are left over do nothing.
#include "../lab.cuh"

__global__ void add(const float* a, const float* b, float* sum, unsigned n) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) sum[i] = a[i] + b[i];
}

__host__ __device__ Launch launch(Work work) {
    const unsigned block = 256;
    return {(work.n + block - 1) / block, block};
}
