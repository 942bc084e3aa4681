#include "cuda/runtime/paint.h"

#include "cuda/kernels/paint_pixels.cuh"

namespace juliascope {
namespace {

#if __CUDA_ARCH__ == 750
constexpr int blocks_an_sm = 8;  // Turing has room for only 1024 threads.
#else
constexpr int blocks_an_sm = 10;
#endif

// The usual pictures get copies of the code from which the compiler can drop most tests.
template <typename PaintPixel>
__device__ __forceinline__ void paint(const PaintParams& params, PaintPixel paint_pixel) {
    if (params.reads_neighbours || params.in.basins != nullptr || params.out_step > 4)
        return paint_column(params, paint_pixel);
    PaintParams usual = params;
    usual.reads_neighbours = usual.base.between_entries = false;
    usual.in.basins = nullptr;
    if (params.side > 1) return paint_column(usual, paint_pixel);
    usual.side = 1;
    paint_column(usual, paint_pixel);
}

// Two kernels, so that a plain picture does not pay for the registers of the stack of layers.
// The second takes any layers. It serves until a kernel for their shape has been compiled.
__global__ void __launch_bounds__(paint_block_threads, blocks_an_sm)
    paint_base(const PaintParams params) {
    paint(params, [](const PaintParams& own, int column, int row) { own.paint_base(column, row); });
}

__global__ void __launch_bounds__(paint_block_threads, blocks_an_sm)
    paint_stack(const PaintParams params, const __grid_constant__ shading::StackParams stack) {
    paint(params, [&](const PaintParams& own, int column, int row) {
        own.paint_stack(stack, column, row);
    });
}

}  // namespace

const void* paint_kernel() {
    return reinterpret_cast<const void*>(&paint_base);
}

const void* paint_stack_kernel() {
    return reinterpret_cast<const void*>(&paint_stack);
}

}  // namespace juliascope
