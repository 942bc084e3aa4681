// exercise: float-double
//
// Both steps are in Real. So is the literal: 2.0 is a double, while 2 takes the type of x.
#include "../lab.cuh"

template <typename Real>
__device__ Real next_x(Real x, Real y, Real c_re) {
    return fma(x, x, fma(-y, y, c_re));
}

template <typename Real>
__device__ Real next_y(Real x, Real y, Real c_im) {
    return fma(2 * x, y, c_im);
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
