#include "cuda/runtime/deep.h"

#include "cuda/kernels/tiles.h"
#include "cuda/runtime/resume.h"
#include "render/core/parameter_perturbation.h"

namespace juliascope {
namespace {

template <typename Deep, typename Orbit>
__device__ __forceinline__ void advance(const Deep& deep, Orbit orbit, int work,
                                        const OrbitList& unfinished) {
    if (deep.advance(orbit, work)) return;
    static_cast<Orbit*>(unfinished.orbits)[atomicAdd(unfinished.size, 1)] = orbit;
}

template <typename Deep>
__global__ void deep_first(const Deep deep, const Tiles tiles, const int work,
                           const OrbitList unfinished) {
    const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
    const auto [column, row] = tiles.pixel(thread / warp_size, thread % warp_size);
    if (deep.covers(column, row)) advance(deep, deep.start(column, row), work, unfinished);
}

template <typename Deep, typename Orbit>
__global__ void deep_resume(const Deep deep, const void* orbits, const unsigned count,
                            const int work, const OrbitList unfinished) {
    const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
    if (thread < count) advance(deep, static_cast<const Orbit*>(orbits)[thread], work, unfinished);
}

}  // namespace

const void* deep_first_kernel() {
    return reinterpret_cast<const void*>(&deep_first<DeepFrame>);
}

const void* deep_resume_kernel() {
    return reinterpret_cast<const void*>(&deep_resume<DeepFrame, DeepOrbit>);
}

const void* power_first_kernel() {
    return reinterpret_cast<const void*>(&deep_first<PowerFrame>);
}

const void* power_resume_kernel() {
    return reinterpret_cast<const void*>(&deep_resume<PowerFrame, PowerOrbit>);
}

const void* parameter_first_kernel() {
    return reinterpret_cast<const void*>(&deep_first<ParameterFrame>);
}

const void* parameter_resume_kernel() {
    return reinterpret_cast<const void*>(&deep_resume<ParameterFrame, ParameterOrbit>);
}

}  // namespace juliascope
