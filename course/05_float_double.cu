// exercise: float-double
//
// Float against double.
//
// This kernel is compiled twice, with Real as float and as double. It has two common mistakes. One
// makes the double kernel no more exact than float. The other makes the float kernel do some of its
// arithmetic in double, which most GPUs are far slower at.
//
// Task: check it as it is, and note the time. Then mend both. To see each instruction's type, as
// .f32 or .f64, run `juliascope lab ptx 05_float_double.cu`.
// Question: what did the second mistake cost? Compare double's time over float's with the ratio
// that `juliascope info` states.
#include "lab.cuh"

__device__ float next_x(float x, float y, float c_re) {
    return fma(x, x, fma(-y, y, c_re));
}

__device__ double next_y(double x, double y, double c_im) {
    return fma(2.0 * x, y, c_im);
}

template <typename Real>
__global__ void julia(JuliaView<Real> view, unsigned* counts) {
    const unsigned column = blockIdx.x * blockDim.x + threadIdx.x;
    const unsigned row = blockIdx.y * blockDim.y + threadIdx.y;
    if (column >= view.width || row >= view.height) return;

    auto [x, y] = point_of(view, column, row);
    unsigned count = 0;
    while (count < view.max_iter && fma(x, x, y * y) < view.radius_squared) {
        const Real old_x = x;
        x = next_x(x, y, view.c_re);
        y = next_y(old_x, y, view.c_im);
        ++count;
    }
    counts[row * view.width + column] = count;
}

__host__ __device__ Launch launch(Work work) {
    const dim3 block(16, 16);
    return {dim3((work.width + block.x - 1) / block.x, (work.height + block.y - 1) / block.y),
            block};
}
