// The formula as a textbook writes it. Copy this file to start a kernel of your own.
//
// It rounds after every multiplication, where the other kernels fuse some with an addition. So a
// few of its counts differ from the scalar device's, near the set's edge, where any error grows.
#include "cuda/kernels/kernel.h"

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
    while (count < frame.budget && z.re * z.re + z.im * z.im < frame.radius_squared) {
        const T re = z.re * z.re - z.im * z.im + frame.c.re;
        z.im = T{2} * z.re * z.im + frame.c.im;
        z.re = re;
        ++count;
    }
    frame.store(frame.index(column, row), count, z);
}

}  // namespace

KernelCode textbook_kernel() {
    return {kernel<float>, kernel<double>};
}

}  // namespace juliascope
