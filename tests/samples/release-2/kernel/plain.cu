// A Julia kernel in plain CUDA, with one thread for each pixel. lab.cuh has the types.
#include "lab.cuh"

template <typename Real>
__global__ void julia(JuliaView<Real> view, unsigned* counts) {
    const unsigned pixel = blockIdx.x * blockDim.x + threadIdx.x;
    if (pixel >= view.width * view.height) return;

    Point<Real> z = point_of(view, pixel % view.width, pixel / view.width);
    unsigned count = 0;
    while (count < view.max_iter && fma(z.x, z.x, z.y * z.y) < view.radius_squared) {
        const Real x = fma(z.x, z.x, fma(-z.y, z.y, view.c_re));
        const Real y = fma(z.x + z.x, z.y, view.c_im);
        z = {x, y};
        ++count;
    }
    counts[pixel] = count;
}

// What would stand in julia<<<grid, block>>>(...).
__host__ __device__ Launch launch(Work work) {
    const unsigned block = 256;
    return {(work.n + block - 1) / block, block};
}
