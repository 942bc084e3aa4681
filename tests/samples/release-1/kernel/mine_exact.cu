// A kernel that uses step(), and so has the role exact.
#include "cuda/kernels/kernel.h"
#include "render/core/escape.h"

namespace juliascope {
namespace {

template <typename T>
__global__ void kernel(const Frame<T> frame) {
    const unsigned pixel = (blockIdx.x * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    if (pixel >= frame.width * frame.height) return;
    const unsigned column = pixel % frame.width;
    const unsigned row = pixel / frame.width;

    Complex<T> z = frame.point(column, row);
    unsigned count = 0;
    while (count < frame.budget && norm(z) < frame.radius_squared) {
        z = step(z, frame.c);
        ++count;
    }
    frame.store(frame.index(column, row), count, z);
}

}  // namespace

KernelCode mine_exact_kernel() {
    return {kernel<float>, kernel<double>};
}

}  // namespace juliascope
