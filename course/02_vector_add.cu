// exercise: vector-add
//
// Vector addition.
//
// launch() says how many blocks to start, and how many threads each has. Blocks come whole, so a
// list that does not fill the last one needs care on both sides: here, and in the kernel.
//
// Task: make sum[i] = a[i] + b[i], for every i below n.
// Question: each sum moves 12 bytes. How many bytes a second does your GPU move?
#include "lab.cuh"

__global__ void add(const float* a, const float* b, float* sum, unsigned n) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) sum[i] = a[0] + b[0];  // TODO
}

__host__ __device__ Launch launch(Work work) {
    const unsigned block = 256;
    return {work.n / block, block};  // TODO: what if n is 1000?
}
