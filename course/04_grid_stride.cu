// exercise: grid-stride
//
// A grid-stride loop.
//
// This launch fits the GPU, not the picture, so there are fewer threads than pixels. A thread that
// has finished a pixel can skip ahead by the size of the whole grid, and take another.
//
// Task: cover any picture with any grid. The check also tries a grid of 3 blocks.
// Question: time it with 1 block, and with 1, 8 and 64 for each multiprocessor. Why the
// differences?
#include "lab.cuh"

template <typename Real>
__global__ void julia(JuliaView<Real> view, unsigned* counts) {
    const unsigned n = view.width * view.height;
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) counts[i] = escape_count(view, i % view.width, i / view.width);  // TODO
}

__host__ __device__ Launch launch(Work work) {
    return {8 * work.multiprocessors, 256};
}
