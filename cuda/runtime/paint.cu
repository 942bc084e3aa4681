#include "cuda/runtime/paint.h"

#include "render/colour/paint_params.h"

namespace juliascope {
namespace {

template <bool Stacked>
__device__ __forceinline__ void paint_column(const PaintParams& params) {
    const unsigned across = (params.width + paint_block_threads - 1) / paint_block_threads;
    const auto column = static_cast<int>(blockIdx.x % across * paint_block_threads + threadIdx.x);
    const int rows = rows_a_paint_thread(params.side);
    const int top = static_cast<int>(blockIdx.x / across) * rows;
    if (column >= params.width) return;
#pragma unroll 1
    for (int row = top; row < lesser(top + rows, params.height); ++row)
        Stacked ? params.paint_stack(column, row) : params.paint_base(column, row);
}

#if __CUDA_ARCH__ == 750
constexpr int blocks_an_sm = 8;  // Turing has room for only 1024 threads.
#else
constexpr int blocks_an_sm = 10;
#endif

// Two kernels, so that a plain picture does not pay for the registers of the stack of layers. In
// each, the usual pictures get copies of the code from which the compiler can drop most tests.
template <bool Stacked>
__global__ void __launch_bounds__(paint_block_threads, blocks_an_sm)
    paint(const PaintParams params) {
    if (params.reads_neighbours || params.in.basins != nullptr || params.out_step > 4)
        return paint_column<Stacked>(params);
    PaintParams usual = params;
    usual.reads_neighbours = usual.base.between_entries = false;
    usual.in.basins = nullptr;
    if (params.side > 1) return paint_column<Stacked>(usual);
    usual.side = 1;
    paint_column<Stacked>(usual);
}

}  // namespace

const void* paint_kernel() {
    return reinterpret_cast<const void*>(&paint<false>);
}

const void* paint_stack_kernel() {
    return reinterpret_cast<const void*>(&paint<true>);
}

}  // namespace juliascope
