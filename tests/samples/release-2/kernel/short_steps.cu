// exercise: ladder
#include "lab.cuh"
#include "ladder.cuh"

// ---- cuda/kernels/steps.cuh ----

// The two ways to take steps. Code that is written for `Steps` takes either.

namespace juliascope {

// Four instructions a step. A file that has a step() of its own gets that one.
struct PlainSteps {
    template <unsigned Count, typename T>
    __device__ __forceinline__ static Complex<T> take(const Frame<T>& frame, Complex<T> z) {
#pragma unroll
        for (unsigned i = 0; i < Count; ++i) z = step(z, frame.c);
        return z;
    }
};

// For a frame that `can_shorten`. In float an integer instruction costs as much as any other, so
// the gain there comes only with pairs of steps.
struct ShortSteps {
    template <unsigned Count>
    __device__ __forceinline__ static Complex<float> take(const Frame<float>& frame,
                                                          Complex<float> z) {
#pragma unroll
        for (unsigned left = Count; left >= 2; left -= 2)
            z = two_short_steps(z, frame.c, frame.half_c_im);
        return Count % 2 == 0 ? z : step(z, frame.c);
    }

    template <unsigned Count>
    __device__ __forceinline__ static Complex<double> take(const Frame<double>& frame,
                                                           Complex<double> z) {
#pragma unroll
        for (unsigned i = 0; i < Count; ++i) z = short_step(z, frame.c, frame.half_c_im);
        return z;
    }
};

}  // namespace juliascope

// ---- cuda/kernels/short_steps.cu ----

// Rung 5: fewer instructions a step.
//
// With batches, nearly every instruction is part of a step, and the GPU is close to its peak. The
// only way on is to need fewer. render/core/short_step.h has steps that give the same bits with
// less arithmetic, and says for which c. The rest is batched.cu.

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
    const unsigned lane = threadIdx.y * blockDim.x + threadIdx.x;

    for (unsigned first = blockIdx.x * block_size; first < tiles.count * warp_size;
         first += gridDim.x * block_size) {
        const auto [column, row] =
            tiles.pixel((first + lane) / warp_size, (first + lane) % warp_size);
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
__global__ void julia(const Frame<T> frame, const Tiles tiles) {
    if (frame.can_shorten) {
        compute_in_batches<ShortSteps>(frame, tiles);
    } else {
        compute_in_batches<PlainSteps>(frame, tiles);
    }
}

}  // namespace juliascope

using namespace juliascope;

// What would stand in julia<<<grid, block, shared_bytes>>>(...).
__host__ __device__ Launch launch(Work work) {
    const dim3 block(32, 8);
    const unsigned across = (work.width + tile_width - 1) / tile_width;
    const unsigned down = (work.height + tile_height - 1) / tile_height;
    const unsigned threads = block.x * block.y;
    return {(across * down * warp_size + threads - 1) / threads, block};
}
