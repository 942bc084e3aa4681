// The kernels for the work of render/resample.
#include "cuda/runtime/resample.h"

namespace juliascope {
namespace {

// A block is a square, since a square of the output reads a compact piece of the input.
template <typename Work>
__global__ void resample(const __grid_constant__ Work work) {
    const unsigned blocks_across = (work.width + blockDim.x - 1) / blockDim.x;
    const int column = static_cast<int>(blockIdx.x % blocks_across * blockDim.x + threadIdx.x);
    const int row = static_cast<int>(blockIdx.x / blocks_across * blockDim.y + threadIdx.y);
    if (column < work.width && row < work.height) work(column, row);
}

}  // namespace

const void* gather_kernel() {
    return reinterpret_cast<const void*>(&resample<StripGather>);
}

const void* blend_kernel() {
    return reinterpret_cast<const void*>(&resample<PlateBlend>);
}

const void* yuv_kernel() {
    return reinterpret_cast<const void*>(&resample<YuvPacking>);
}

}  // namespace juliascope
