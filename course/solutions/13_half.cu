// exercise: half
//
// __hfma is one instruction, and rounds once.
#include <cuda_fp16.h>

#include "../lab.cuh"

__device__ __half fma(__half a, __half b, __half c) {
    return __hfma(a, b, c);
}

template <typename Real>
__global__ void julia(JuliaView<Real> view, unsigned* counts) {
    const unsigned column = blockIdx.x * blockDim.x + threadIdx.x;
    const unsigned row = blockIdx.y * blockDim.y + threadIdx.y;
    if (column >= view.width || row >= view.height) return;
    counts[row * view.width + column] = escape_count(view, column, row);
}

__host__ __device__ Launch launch(Work work) {
    const dim3 block(16, 16);
    return {dim3((work.width + block.x - 1) / block.x, (work.height + block.y - 1) / block.y),
            block};
}
