#include "cuda/runtime/loop_kernels.h"

#include "cuda/kernels/batched_loop.cuh"
#include "cuda/kernels/run_orbits.cuh"

namespace juliascope {
namespace {

template <typename Loop>
__global__ void start(const Loop loop, const OrbitWork work) {
    start_orbits(loop, work);
}

template <typename Loop>
__global__ void resume(const Loop loop, const OrbitWork work) {
    resume_orbits(loop, work);
}

template <typename Loop>
__global__ void __launch_bounds__(orbit_block_threads)
    trace(const Loop loop, const OrbitWork work) {
    trace_orbits(loop, work);
}

template <typename T>
__global__ void collect_squares(const SquareLoop<T> loop, const OrbitWork work) {
    collect_orbits(BatchedLoop<PlainSteps, T>{loop.frame}, work, loop.frame.max_iter);
}

// It is launched with the block that the user chose for the ladder's kernel.
template <typename T>
__global__ void __launch_bounds__(1024)
    resume_squares(const SquareLoop<T> loop, const OrbitWork work) {
    if (loop.frame.can_shorten) {
        resume_orbits(BatchedLoop<ShortSteps, T>{loop.frame}, work);
    } else {
        resume_orbits(BatchedLoop<PlainSteps, T>{loop.frame}, work);
    }
}

template <typename Loop>
const void* address_of(void (*kernel)(Loop, OrbitWork)) {
    return reinterpret_cast<const void*>(kernel);
}

// The pointer is always null. Its type chooses among these three overloads.
template <typename T>
LoopKernels kernels_of(const SquareLoop<T>* /*loop*/) {
    return {nullptr, address_of(collect_squares<T>), address_of(resume_squares<T>),
            sizeof(Orbit<T>)};
}

template <typename T, Family family>
LoopKernels kernels_of(const PerturbedLoop<T, family>* /*loop*/) {
    using Loop = PerturbedLoop<T, family>;
    return {address_of(start<Loop>), nullptr, address_of(resume<Loop>),
            sizeof(typename Loop::Orbit)};
}

template <typename Tracer>
LoopKernels kernels_of(const Tracer* /*loop*/) {
    return {address_of(trace<Tracer>), nullptr, address_of(trace<Tracer>),
            sizeof(typename Tracer::Orbit)};
}

}  // namespace

template <typename Loop>
LoopKernels loop_kernels() {
    return kernels_of(static_cast<const Loop*>(nullptr));
}

#define JULIASCOPE_ROW(...) template LoopKernels loop_kernels<__VA_ARGS__>();
JULIASCOPE_LOOPS(JULIASCOPE_ROW)
#undef JULIASCOPE_ROW

}  // namespace juliascope
