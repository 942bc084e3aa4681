// Takes listed orbits of z² + c further, after a first launch has had to give up on them.
#pragma once

#include "cuda/kernels/append.cuh"
#include "cuda/kernels/marked_batch.cuh"

namespace juliascope {

// Takes the orbit to the count `stop`, unless it escapes or is trapped before.
template <typename Steps, typename T>
__device__ Ending<T> continue_until(const Frame<T>& frame, Orbit<T>& orbit, unsigned stop) {
    if (frame.can_batch && frame.inside(orbit.z)) {
        LongBatch<Steps, T> batch;
        while (orbit.count + long_batch_steps <= stop) {
            if (!batch.run(frame, orbit)) return batch.replay(frame, orbit);
            end_if_trapped(frame, orbit);
        }
    }
    for (; orbit.count < stop && frame.inside(orbit.z); ++orbit.count)
        orbit.z = step(orbit.z, frame.c);
    return {orbit.count, norm(orbit.z)};
}

// Takes each orbit `steps` further, and either stores its result or lists it again.
template <typename Steps = PlainSteps, typename T>
__device__ __forceinline__ void resume_orbits(const Frame<T>& frame, const void* orbits,
                                              unsigned count, unsigned steps,
                                              const OrbitList& unfinished) {
    const unsigned block_size = blockDim.x * blockDim.y;
    const unsigned thread = blockIdx.x * block_size + threadIdx.y * blockDim.x + threadIdx.x;
    for (unsigned i = thread; i < count; i += gridDim.x * block_size) {
        Orbit<T> orbit = static_cast<const Orbit<T>*>(orbits)[i];
        const Ending<T> end =
            continue_until<Steps>(frame, orbit, min(orbit.count + steps, frame.budget));
        if (!frame.within(end.z_norm) || end.count >= frame.budget) {
            frame.store_norm(orbit.index, end.count, end.z_norm);
        } else {
            append(unfinished, orbit);
        }
    }
}

}  // namespace juliascope
