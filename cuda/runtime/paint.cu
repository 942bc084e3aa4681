#include "cuda/runtime/paint.h"

#include "render/colour/paint_frame.h"

namespace juliascope {
namespace {

__global__ void paint(const PaintFrame frame) {
    const auto pixel = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    if (pixel < frame.width * frame.height) frame.paint(pixel % frame.width, pixel / frame.width);
}

}  // namespace

const void* paint_kernel() {
    return reinterpret_cast<const void*>(&paint);
}

}  // namespace juliascope
