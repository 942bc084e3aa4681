// A batch that is cheap to replay.
//
// It keeps every `Gap`th point that it passes. Keeping one costs no instruction, only a register.
// If the batch ends outside, a binary search of those marks finds the last one inside, and only
// `Gap` steps are left to replay.
//
// A batch may run past the budget: store() takes any count from there up as "did not escape".
#pragma once

#include "cuda/kernels/orbit.cuh"

namespace juliascope {

template <unsigned Count, unsigned Gap, typename Steps, typename T>
class MarkedBatch {
public:
    // The orbit must be inside. Returns whether it still is.
    __device__ __forceinline__ bool run(const Frame<T>& frame, Orbit<T>& orbit) {
        marks_[0] = orbit.z;
#pragma unroll
        for (unsigned i = 1; i < mark_count; ++i)
            marks_[i] = Steps::template take<Gap>(frame, marks_[i - 1]);
        constexpr unsigned last = mark_count - 1;
        orbit.z = Steps::template take<Count - last * Gap>(frame, marks_[last]);
        orbit.count += Count;
        return frame.inside(orbit.z);
    }

    // After a run() that left the orbit outside, finds its first point outside.
    __device__ __forceinline__ Ending<T> replay(const Frame<T>& frame, const Orbit<T>& orbit) {
        unsigned count = orbit.count - Count;
#pragma unroll
        for (unsigned half = mark_count / 2; half > 0; half /= 2) {
            // Registers cannot be indexed at run time, so the chosen half moves to the front.
            if (frame.inside(marks_[half])) {
                count += half * Gap;
#pragma unroll
                for (unsigned i = 0; i < half; ++i) marks_[i] = marks_[half + i];
            }
        }
        return tested_steps<Gap, Steps>(frame, marks_[0], count);
    }

private:
    static constexpr unsigned mark_count = (Count + Gap - 1) / Gap;
    static_assert((mark_count & (mark_count - 1)) == 0, "the search needs a power of two");
    Complex<T> marks_[mark_count];
};

// The length is prime, so that the trapping disc is tested at each point of a cycle in turn.
constexpr unsigned long_batch_steps = 61;

template <typename Steps, typename T>
using LongBatch = MarkedBatch<long_batch_steps, 8, Steps, T>;

}  // namespace juliascope
