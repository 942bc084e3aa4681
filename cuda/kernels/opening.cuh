// A pixel's first steps, which are all that most pixels need.
#pragma once

#include "cuda/kernels/marked_batch.cuh"

namespace juliascope {

constexpr unsigned opening_steps = 86;

// A few tested steps, for the many pixels that escape at once, and then short batches. If the orbit
// outlasts them, its ending has a |z|² of 0, and `reached` is where it has come to.
template <typename Steps, typename T>
__device__ __forceinline__ Ending<T> open_orbit(const Frame<T>& frame, Complex<T> z,
                                                Complex<T>& reached) {
    constexpr unsigned first_steps = 6;
    const Ending<T> end = tested_steps<first_steps, Steps>(frame, z);
    if (!frame.within(end.z_norm)) return end;

    Orbit<T> orbit{z, first_steps, 0};
    MarkedBatch<16, 4, Steps, T> batch;
    bool inside = true;
#pragma unroll
    do {
        inside = batch.run(frame, orbit);
    } while (inside && orbit.count < opening_steps);
    reached = orbit.z;
    return inside ? Ending<T>{orbit.count, 0} : batch.replay(frame, orbit);
}

}  // namespace juliascope
