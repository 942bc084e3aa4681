// exercise: grid-stride
//
// Neighbouring threads take neighbouring pixels at every turn, so their stores go together.
#include "../lab.cuh"

template <typename Real>
__global__ void julia(JuliaView<Real> view, unsigned* counts) {
    const unsigned n = view.width * view.height;
    for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        counts[i] = escape_count(view, i % view.width, i / view.width);
}

__host__ __device__ Launch launch(Work work) {
    return {8 * work.multiprocessors, 256};
}
