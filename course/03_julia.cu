// exercise: julia
//
// The Julia kernel.
//
// A pixel's count is the number of steps of z -> z² + c that its point z = x + iy takes to leave
// the escape circle, or max_iter if it lasts that long. Near the set's edge any error grows, so to
// get exactly the right counts you must round in the right places. fma(a, b, c) is a * b + c,
// rounded once:
//
//     z is inside while   fma(x, x, y * y) < radius_squared
//     the next x is       fma(x, x, fma(-y, y, c_re))
//     the next y is       fma(x + x, y, c_im)
//
// Task: write the loop. The window's Kernel tab or a notebook shows what it draws.
// Question: write the step as a textbook would, with x * x - y * y + c_re. How many counts change?
#include "lab.cuh"

template <typename Real>
__global__ void julia(JuliaView<Real> view, unsigned* counts) {
    const unsigned column = blockIdx.x * blockDim.x + threadIdx.x;
    const unsigned row = blockIdx.y * blockDim.y + threadIdx.y;
    if (column >= view.width || row >= view.height) return;

    auto [x, y] = point_of(view, column, row);
    unsigned count = 0;
    if (fma(x, x, y * y) < view.radius_squared) ++count;  // TODO: go on from here, in a loop.
    counts[row * view.width + column] = count;
}

__host__ __device__ Launch launch(Work work) {
    const dim3 block(16, 16);
    return {dim3((work.width + block.x - 1) / block.x, (work.height + block.y - 1) / block.y),
            block};
}
