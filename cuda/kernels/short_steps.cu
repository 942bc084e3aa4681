// Rung 5: fewer instructions a step.
//
// With batches, nearly every instruction is part of a step, and the GPU is close to its peak. The
// only way on is to need fewer. render/core/short_step.h has steps that give the same bits with
// less arithmetic, and says for which c. The rest is batched.cu.
#include "cuda/kernels/kernel.h"
#include "cuda/kernels/steps.cuh"

namespace juliascope {

template <unsigned Count, typename Steps, typename T>
__device__ bool try_steps(const Frame<T>& frame, Complex<T>& z, unsigned& count) {
    const Complex<T> ahead = Steps::template take<Count>(frame, z);
    if (!frame.inside(ahead)) return false;
    z = ahead;
    count += Count;
    return true;
}

template <typename Steps, typename T>
__device__ __forceinline__ void compute_in_batches(const Frame<T>& frame, const Tiles& tiles) {
    const unsigned block_size = blockDim.x * blockDim.y;
    const unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;

    for (unsigned first = blockIdx.x * block_size; first < tiles.count * warp_size;
         first += gridDim.x * block_size) {
        const auto [column, row] =
            tiles.pixel((first + thread) / warp_size, (first + thread) % warp_size);
        if (column < frame.width && row < frame.height) {
            Complex<T> z = frame.point(column, row);
            unsigned count = 0;
            if (frame.can_batch && try_steps<4, Steps>(frame, z, count)) {
                while (count < frame.budget && try_steps<16, Steps>(frame, z, count)) {
                }
            }
            for (; count < frame.budget && frame.inside(z); ++count) z = step(z, frame.c);
            frame.store(frame.index(column, row), count, z);
        }
    }
}

template <typename T>
__global__ void short_steps(const Frame<T> frame, const Tiles tiles) {
    if (frame.can_shorten) {
        compute_in_batches<ShortSteps>(frame, tiles);
    } else {
        compute_in_batches<PlainSteps>(frame, tiles);
    }
}

KernelCode short_steps_kernel() {
    return {short_steps<float>, short_steps<double>};
}

}  // namespace juliascope
