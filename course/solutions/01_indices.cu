// exercise: indices
//
// A thread skips the blocks before its own, and then the threads before it in that block.
#include "../lab.cuh"

__global__ void label(unsigned* labels, unsigned width, unsigned height) {
    const unsigned column = blockIdx.x * blockDim.x + threadIdx.x;
    const unsigned row = blockIdx.y * blockDim.y + threadIdx.y;

    if (column < width && row < height) labels[row * width + column] = 1000 * row + column;
}

__host__ __device__ Launch launch(Work work) {
    const dim3 block(16, 16);
    return {dim3((work.width + block.x - 1) / block.x, (work.height + block.y - 1) / block.y),
            block};
}
