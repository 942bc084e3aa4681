#include "cuda/runtime/resume.h"

#include "cuda/kernels/orbit.cuh"

namespace juliascope {
namespace {

template <typename T>
__device__ void append(const OrbitList& list, const Orbit<T>& orbit) {
    static_cast<Orbit<T>*>(list.orbits)[atomicAdd(list.size, 1)] = orbit;
}

template <typename T>
__global__ void collect(const Frame<T> frame, const OrbitList unfinished) {
    const unsigned pixel = blockIdx.x * blockDim.x + threadIdx.x;
    if (pixel >= frame.width * frame.height) return;
    const unsigned column = pixel % frame.width;
    const unsigned row = pixel / frame.width;
    const unsigned index = frame.index(column, row);
    if (frame.out.counts[index] == frame.max_iter) {
        append(unfinished, Orbit<T>{frame.point(column, row), 0, index});
    }
}

// Returns whether the orbit has escaped or is trapped.
template <typename T>
__device__ bool continue_until(const Frame<T>& frame, Orbit<T>& orbit, unsigned stop) {
    if (frame.can_batch && frame.inside(orbit.z)) {
        LongBatch<T> batch;
        while (orbit.count + batch.steps <= stop) {
            if (!batch.run(frame, orbit)) {
                batch.rewind(frame, orbit);
                return true;
            }
            if (frame.trap.holds(orbit.z)) {
                orbit.count = frame.budget;
                return true;
            }
        }
    }
    while (orbit.count < stop && frame.inside(orbit.z)) tested_steps<1>(frame, orbit);
    return !frame.inside(orbit.z);
}

template <typename T>
__global__ void __launch_bounds__(1024)
    resume(const Frame<T> frame, const void* orbits, const unsigned count, const unsigned steps,
           const OrbitList unfinished) {
    const unsigned block_size = blockDim.x * blockDim.y;
    const unsigned thread = blockIdx.x * block_size + threadIdx.y * blockDim.x + threadIdx.x;
    for (unsigned i = thread; i < count; i += gridDim.x * block_size) {
        Orbit<T> orbit = static_cast<const Orbit<T>*>(orbits)[i];
        const bool ended = continue_until(frame, orbit, min(orbit.count + steps, frame.budget));
        if (ended || orbit.count >= frame.budget) {
            frame.store(orbit.index, orbit.count, orbit.z);
        } else {
            append(unfinished, orbit);
        }
    }
}

}  // namespace

template <typename T>
ResumeKernels resume_kernels() {
    return {reinterpret_cast<const void*>(&collect<T>), reinterpret_cast<const void*>(&resume<T>),
            sizeof(Orbit<T>)};
}

template ResumeKernels resume_kernels<float>();
template ResumeKernels resume_kernels<double>();

}  // namespace juliascope
