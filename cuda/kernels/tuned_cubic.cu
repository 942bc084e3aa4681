// The tuned kernel with z³ + c written in by hand. The benchmark times a typed z^3+c against it.
#include "cuda/kernels/kernel.h"
#include "cuda/kernels/tuned.cuh"
#include "render/core/cubic.h"

namespace juliascope {

// The compiler prefers these to the template in escape.h.
// NOLINTBEGIN(misc-use-anonymous-namespace): it would not look for them there.
static __device__ __forceinline__ Complex<float> step(Complex<float> z, Complex<float> c) {
    return cubic_step(z, c);
}

static __device__ __forceinline__ Complex<double> step(Complex<double> z, Complex<double> c) {
    return cubic_step(z, c);
}
// NOLINTEND(misc-use-anonymous-namespace)

template <typename T>
__global__ void __launch_bounds__(1024, 1) tuned_cubic(const Frame<T> frame, const Tiles tiles) {
    keep_lanes_busy<PlainSteps>(without_trap(frame), tiles);
}

KernelCode tuned_cubic_kernel() {
    return {{tuned_cubic<float>, sizeof(Orbit<float>)},
            {tuned_cubic<double>, sizeof(Orbit<double>)}};
}

}  // namespace juliascope
