// The two ways to take steps. Code that is written for `Steps` takes either.
#pragma once

#include "render/core/frame.h"
#include "render/core/short_step.h"

namespace juliascope {

// Four instructions a step. A file that defines its own step(), as tuned_cubic.cu does, uses that.
struct PlainSteps {
    template <unsigned Count, typename T>
    __device__ __forceinline__ static Complex<T> take(const Frame<T>& frame, Complex<T> z) {
#pragma unroll
        for (unsigned i = 0; i < Count; ++i) z = step(z, frame.c);
        return z;
    }
};

// The steps of short_step.h, if `frame.can_shorten`. In float an integer instruction costs as much
// as any other, so the gain there comes only with pairs of steps.
struct ShortSteps {
    template <unsigned Count>
    __device__ __forceinline__ static Complex<float> take(const Frame<float>& frame,
                                                          Complex<float> z) {
#pragma unroll
        for (unsigned left = Count; left >= 2; left -= 2)
            z = two_short_steps(z, frame.c, frame.half_c_im);
        return Count % 2 == 0 ? z : step(z, frame.c);
    }

    template <unsigned Count>
    __device__ __forceinline__ static Complex<double> take(const Frame<double>& frame,
                                                           Complex<double> z) {
#pragma unroll
        for (unsigned i = 0; i < Count; ++i) z = short_step(z, frame.c, frame.half_c_im);
        return z;
    }
};

}  // namespace juliascope
