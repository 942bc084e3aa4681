// An orbit that can be paused and resumed, and two ways to step it: tested steps, and a leap.
#pragma once

#include "cuda/kernels/steps.cuh"

namespace juliascope {

template <typename T>
struct alignas(2 * sizeof(T)) Orbit {
    Complex<T> z;
    unsigned count;
    unsigned index;  // Of its pixel.
};

// All that a pixel's result depends on. It keeps |z|² and not z, so that lanes that end at
// different steps have fewer registers to merge.
template <typename T>
struct Ending {
    unsigned count;
    T z_norm;
};

// Takes `Count` steps from z, which is inside after `count` steps. Gives the first point outside,
// or else the last point. Some lane is likely to need each step, so there is no early exit.
template <unsigned Count, typename Steps, typename T>
__device__ __forceinline__ Ending<T> tested_steps(const Frame<T>& frame, Complex<T>& z,
                                                  unsigned count) {
    z = Steps::template take<1>(frame, z);
    Ending<T> end{count + 1, norm(z)};
#pragma unroll
    for (unsigned i = 1; i < Count; ++i) {
        z = Steps::template take<1>(frame, z);
        if (frame.within(end.z_norm)) end = {end.count + 1, norm(z)};
    }
    return end;
}

// A trapped orbit never escapes, so it may as well be at the end of its budget.
template <typename T>
__device__ __forceinline__ void end_if_trapped(const Frame<T>& frame, Orbit<T>& orbit) {
    if (frame.trap.exists() && frame.trap.holds(orbit.z)) orbit.count = frame.budget;
}

// Takes `Count` steps if the orbit lasts them all, and returns whether it did. If not, the orbit
// stays where it was. With one test and no marks, a leap is cheapest for orbits likely to last.
template <unsigned Count, typename Steps, typename T>
__device__ __forceinline__ bool try_leap(const Frame<T>& frame, Orbit<T>& orbit) {
    const Complex<T> ahead = Steps::template take<Count>(frame, orbit.z);
    const bool lasts = frame.inside(ahead);
    if (lasts) orbit = {ahead, orbit.count + Count, orbit.index};
    end_if_trapped(frame, orbit);
    return lasts;
}

}  // namespace juliascope
