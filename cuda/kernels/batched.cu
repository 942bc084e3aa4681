// Rung 4: batched escape tests.
//
// A step is four instructions. Testing for escape, counting and looping add five or six more. But
// an orbit that has escaped stays outside, so one test after a whole batch of steps is enough to
// tell whether it escaped. Only that last batch is then replayed, step by step, to find out when.
#include "cuda/kernels/kernel.h"

namespace juliascope {

template <unsigned Steps, typename T>
__device__ bool try_batch(const Frame<T>& frame, Complex<T>& z, unsigned& count) {
    Complex<T> ahead = z;
#pragma unroll
    for (unsigned i = 0; i < Steps; ++i) ahead = step(ahead, frame.c);

    // An orbit that escaped early in the batch has overflowed to NaN by now. That is not inside.
    if (!frame.inside(ahead)) return false;
    z = ahead;
    count += Steps;
    return true;
}

template <typename T>
__global__ void batched(const Frame<T> frame, const Tiles tiles) {
    const unsigned block_size = blockDim.x * blockDim.y;
    const unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;

    // The loop's own counter is the same for the whole block. That lets the compiler keep c in a
    // register that the warp shares, which the arithmetic units can read faster.
    for (unsigned first = blockIdx.x * block_size; first < tiles.count * warp_size;
         first += gridDim.x * block_size) {
        const auto [column, row] =
            tiles.pixel((first + thread) / warp_size, (first + thread) % warp_size);
        if (column < frame.width && row < frame.height) {
            Complex<T> z = frame.point(column, row);
            unsigned count = 0;

            // A short batch comes first, since most pixels of a wide view escape at once.
            if (frame.can_batch && try_batch<4>(frame, z, count)) {
                while (count < frame.budget && try_batch<16>(frame, z, count)) {
                }
            }
            while (count < frame.budget && frame.inside(z)) {
                z = step(z, frame.c);
                ++count;
            }
            frame.store(frame.index(column, row), count, z);
        }
    }
}

KernelCode batched_kernel() {
    return {batched<float>, batched<double>};
}

}  // namespace juliascope
