// A mistake, kept so that its cost can be measured: textbook.cu with 2.0 in place of T{2}.
//
// 2.0 is a double. In the float kernel it drags that whole line into double, with conversions on
// the way in and out, and the compiler says nothing.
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
        z.im = 2.0 * z.re * z.im + frame.c.im;  // NOLINT(*-narrowing-conversions): the lesson.
        z.re = re;
        ++count;
    }
    frame.store(frame.index(column, row), count, z);
}

}  // namespace

KernelCode stray_double_kernel() {
    return {kernel<float>, kernel<double>};
}

}  // namespace juliascope
