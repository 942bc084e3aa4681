#include "cuda/runtime/paint.h"

#include "render/colour/paint_frame.h"

namespace juliascope {
namespace {

// Two kernels, so that a plain picture does not pay for the registers of the stack.
template <bool Stacked>
__global__ void __launch_bounds__(paint_block_threads, 4) paint(const PaintFrame frame) {
    const auto pixel = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    if (pixel >= frame.width * frame.height) return;
    Stacked ? frame.paint_stack(pixel % frame.width, pixel / frame.width)
            : frame.paint_base(pixel % frame.width, pixel / frame.width);
}

}  // namespace

const void* paint_kernel() {
    return reinterpret_cast<const void*>(&paint<false>);
}

const void* paint_stack_kernel() {
    return reinterpret_cast<const void*>(&paint<true>);
}

}  // namespace juliascope
