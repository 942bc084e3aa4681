#include "cuda/runtime/deep.h"

#include "cuda/kernels/tiles.h"
#include "cuda/runtime/resume.h"
#include "render/core/perturbation.h"

namespace juliascope {
namespace {

__device__ __forceinline__ void advance(const DeepFrame& deep, DeepOrbit orbit, int work,
                                        const OrbitList& unfinished) {
    if (deep.advance(orbit, work)) return;
    static_cast<DeepOrbit*>(unfinished.orbits)[atomicAdd(unfinished.size, 1)] = orbit;
}

__global__ void deep_first(const DeepFrame deep, const Tiles tiles, const int work,
                           const OrbitList unfinished) {
    const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
    const auto [column, row] = tiles.pixel(thread / warp_size, thread % warp_size);
    if (column < deep.frame.width && row < deep.frame.height)
        advance(deep, deep.start(column, row), work, unfinished);
}

__global__ void deep_resume(const DeepFrame deep, const void* orbits, const unsigned count,
                            const int work, const OrbitList unfinished) {
    const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
    if (thread < count)
        advance(deep, static_cast<const DeepOrbit*>(orbits)[thread], work, unfinished);
}

}  // namespace

const void* deep_first_kernel() {
    return reinterpret_cast<const void*>(&deep_first);
}

const void* deep_resume_kernel() {
    return reinterpret_cast<const void*>(&deep_resume);
}

}  // namespace juliascope
