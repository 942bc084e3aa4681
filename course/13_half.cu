// exercise: half
//
// Half precision, beside float and double.
//
// A __half has 16 bits: 11 of precision, where float has 24 and double 53. Its largest value is
// 65504. This kernel is compiled with Real as each of the three. CUDA has no function called fma
// for halves, so the file gives escape_count() in lab.cuh one to call. But it rounds twice.
//
// Task: make it round once. Look up __hfma, and see what changes in
// `juliascope lab ptx --precision half 13_half.cu`.
// Question: what share of half's counts are not those of double, and what share of float's? Is half
// twice as fast as float? Look up __half2 to see why, or why not.
#include <cuda_fp16.h>

#include "lab.cuh"

__device__ __half fma(__half a, __half b, __half c) {
    return __hadd_rn(__hmul_rn(a, b), c);  // TODO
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
