// exercise: julia
//
// One thread for each pixel. The next x must wait until the next y has used the old one.
#include "../lab.cuh"

template <typename Real>
__global__ void julia(JuliaView<Real> view, unsigned* counts) {
    const unsigned column = blockIdx.x * blockDim.x + threadIdx.x;
    const unsigned row = blockIdx.y * blockDim.y + threadIdx.y;
    if (column >= view.width || row >= view.height) return;

    auto [x, y] = point_of(view, column, row);
    unsigned count = 0;
    while (count < view.max_iter && fma(x, x, y * y) < view.radius_squared) {
        const Real next_x = fma(x, x, fma(-y, y, view.c_re));
        y = fma(x + x, y, view.c_im);
        x = next_x;
        ++count;
    }
    counts[row * view.width + column] = count;
}

__host__ __device__ Launch launch(Work work) {
    const dim3 block(16, 16);
    return {dim3((work.width + block.x - 1) / block.x, (work.height + block.y - 1) / block.y),
            block};
}
