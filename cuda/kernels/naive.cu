// Rung 1: one thread per pixel.
//
// The launch starts as many threads as there are pixels. Each works out from its own number which
// pixel it has, and runs the same loop that a CPU would: Frame::compute, in render/core/frame.h.
#include "cuda/kernels/kernel.h"

namespace juliascope {

template <typename T>
__global__ void naive(const Frame<T> frame) {
    const unsigned thread_in_block = threadIdx.y * blockDim.x + threadIdx.x;
    const unsigned pixel = blockIdx.x * (blockDim.x * blockDim.y) + thread_in_block;

    // Blocks come whole, so the last one usually has threads to spare.
    if (pixel >= frame.width * frame.height) return;

    frame.compute(pixel % frame.width, pixel / frame.width);
}

KernelCode naive_kernel() {
    return {naive<float>, naive<double>};
}

}  // namespace juliascope
