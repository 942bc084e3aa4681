#include "cuda/runtime/deep.h"

#include "cuda/kernels/append.cuh"
#include "cuda/kernels/tiles.h"
#include "cuda/kernels/trace.cuh"
#include "cuda/runtime/resume.h"
#include "render/orbit/parameter_tracer.h"

namespace juliascope {
namespace {

template <typename Deep, typename Orbit>
__device__ __forceinline__ void advance(const Deep& deep, Orbit orbit, int work,
                                        const OrbitList& unfinished) {
    if (deep.advance(orbit, work)) return;
    append(unfinished, orbit);
}

template <typename Deep>
__global__ void deep_first(const Deep deep, const Tiles tiles, const int work,
                           const OrbitList unfinished) {
    const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
    const auto [column, row] = tiles.pixel(thread / warp_size, thread % warp_size);
    if (deep.covers(column, row)) advance(deep, deep.start(column, row), work, unfinished);
}

template <typename Deep>
__global__ void deep_resume(const Deep deep, const void* orbits, const unsigned count,
                            const int work, const OrbitList unfinished) {
    const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
    using Orbit = decltype(deep.start(0, 0));
    if (thread < count) advance(deep, static_cast<const Orbit*>(orbits)[thread], work, unfinished);
}

template <typename Tracer>
__global__ void __launch_bounds__(trace_block_threads)
    deep_trace(const Tracer tracer, const TraceWork work) {
    trace(tracer, work);
}

}  // namespace

template <typename Deep>
DeepKernels deep_kernels() {
    using Tracer = decltype(tracer_for(Deep{}, {}, {}));
    return {reinterpret_cast<const void*>(&deep_first<Deep>),
            reinterpret_cast<const void*>(&deep_resume<Deep>),
            reinterpret_cast<const void*>(&deep_trace<Tracer>)};
}

template DeepKernels deep_kernels<DeepFrame<float>>();
template DeepKernels deep_kernels<DeepFrame<double>>();
template DeepKernels deep_kernels<PowerFrame<float>>();
template DeepKernels deep_kernels<PowerFrame<double>>();
template DeepKernels deep_kernels<ParameterFrame<float>>();
template DeepKernels deep_kernels<ParameterFrame<double>>();

}  // namespace juliascope
