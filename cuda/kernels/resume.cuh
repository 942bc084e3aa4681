// Takes listed orbits further, after a first launch has had to give up on them. The built-in
// kernels share one copy of this. A module with a step of its own compiles another.
#pragma once

#include "cuda/kernels/orbit.cuh"
#include "cuda/kernels/orbit_list.h"

namespace juliascope {

template <typename T>
__device__ void append(const OrbitList& list, const Orbit<T>& orbit) {
    static_cast<Orbit<T>*>(list.orbits)[atomicAdd(list.size, 1)] = orbit;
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

// Takes each orbit `steps` further, and either stores its result or lists it again.
template <typename T>
__device__ __forceinline__ void resume_orbits(const Frame<T>& frame, const void* orbits,
                                              unsigned count, unsigned steps,
                                              const OrbitList& unfinished) {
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

}  // namespace juliascope
