// A pixel's first steps, which are all that most pixels need.
#pragma once

#include "cuda/kernels/marked_batch.cuh"

namespace juliascope {

constexpr unsigned opening_steps = 86;

// With the usual escape radius, nearly every orbit lasts three steps, and most end in the next
// three. Short batches follow. If the orbit outlasts those too, the Ending has a |z|² of 0, and
// `reached` is the orbit's z.
template <typename Steps, typename T>
__device__ __forceinline__ Ending<T> open_orbit(const Frame<T>& frame, Complex<T> first,
                                                Complex<T>& reached) {
    constexpr unsigned few = 3;
    Complex<T> z = Steps::template take<few>(frame, first);
    if (__builtin_expect(!frame.inside(z), 0)) {
        return frame.inside(first) ? tested_steps<few, Steps>(frame, first, 0)
                                   : Ending<T>{0, norm(first)};
    }
    const Ending<T> end = tested_steps<few, Steps>(frame, z, few);
    if (!frame.within(end.z_norm)) return end;

    Orbit<T> orbit{z, 2 * few, 0};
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
