#include "cuda/runtime/paint.h"

#include "render/colour/paint_params.h"

namespace juliascope {
namespace {

// Two kernels, so that a plain picture does not pay for the registers of the stack.
template <bool Stacked>
__global__ void __launch_bounds__(paint_block_threads, 4) paint(const PaintParams params) {
    const auto pixel = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    if (pixel >= params.width * params.height) return;
    Stacked ? params.paint_stack(pixel % params.width, pixel / params.width)
            : params.paint_base(pixel % params.width, pixel / params.width);
}

}  // namespace

const void* paint_kernel() {
    return reinterpret_cast<const void*>(&paint<false>);
}

const void* paint_stack_kernel() {
    return reinterpret_cast<const void*>(&paint<true>);
}

}  // namespace juliascope
