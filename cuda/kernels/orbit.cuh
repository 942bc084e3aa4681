// An orbit that can be put down and picked up again, and batches that are cheap to replay.
// The tuned kernel and the resume kernel are built from these.
#pragma once

#include "render/core/frame.h"

namespace juliascope {

template <typename T>
struct alignas(2 * sizeof(T)) Orbit {
    Complex<T> z;
    unsigned count;
    unsigned index;  // Of its pixel.
};

// Takes up to `Steps` steps, and stops at the first point outside.
template <unsigned Steps, typename T>
__device__ __forceinline__ void tested_steps(const Frame<T>& frame, Orbit<T>& orbit) {
#pragma unroll
    for (unsigned i = 0; i < Steps; ++i) {
        if (!frame.inside(orbit.z)) break;
        orbit.z = step(orbit.z, frame.c);
        ++orbit.count;
    }
}

// A batch that keeps every `Gap`th point it passes. Keeping one costs no instruction, only a
// register. If the batch ends outside, a binary search of those marks finds the last one inside,
// and only `Gap` steps are left to replay.
//
// A batch may run past the frame's budget. That does no harm: store() takes any count from the
// budget up to mean "did not escape".
template <unsigned Steps, unsigned Gap, typename T>
class Batch {
public:
    static constexpr unsigned steps = Steps;

    // Returns whether the orbit is still inside.
    __device__ __forceinline__ bool run(const Frame<T>& frame, Orbit<T>& orbit) {
#pragma unroll
        for (unsigned i = 0; i < Steps; ++i) {
            if (i % Gap == 0) marks_[i / Gap] = orbit.z;
            orbit.z = step(orbit.z, frame.c);
        }
        orbit.count += Steps;
        return frame.inside(orbit.z);
    }

    // After a run() that ended outside, takes the orbit back to its first point outside.
    __device__ __forceinline__ void rewind(const Frame<T>& frame, Orbit<T>& orbit) {
        orbit.count -= Steps;
#pragma unroll
        for (unsigned half = mark_count / 2; half > 0; half /= 2) {
            // Registers cannot be indexed at run time, so the chosen half moves to the front.
            if (frame.inside(marks_[half])) {
                orbit.count += half * Gap;
#pragma unroll
                for (unsigned i = 0; i < half; ++i) marks_[i] = marks_[half + i];
            }
        }
        orbit.z = step(marks_[0], frame.c);
        ++orbit.count;
        tested_steps<Gap - 1>(frame, orbit);
    }

private:
    static constexpr unsigned mark_count = (Steps + Gap - 1) / Gap;
    static_assert((mark_count & (mark_count - 1)) == 0, "the search needs a power of two");
    Complex<T> marks_[mark_count];
};

// Their lengths are prime, so that a trap is looked for at every point of a cycle in turn.
template <typename T>
using LongBatch = Batch<61, 8, T>;
template <typename T>
using LongerBatch = Batch<127, 16, T>;

}  // namespace juliascope
