// A module for tests/backends/module_test.cpp. Each of its counts is one more than the true one,
// which shows that no other code has finished a pixel for it.
#include "cuda/kernels/resume.cuh"

namespace juliascope {
namespace {

template <typename T>
__device__ void escape(const Frame<T>& frame) {
    const unsigned pixel = blockIdx.x * blockDim.x + threadIdx.x;
    if (pixel >= frame.width * frame.height) return;
    Orbit<T> orbit{frame.point(pixel % frame.width, pixel / frame.width), 1,
                   frame.index(pixel % frame.width, pixel / frame.width)};
    for (; orbit.count < frame.budget && frame.inside(orbit.z); ++orbit.count)
        orbit.z = step(orbit.z, frame.c);
    frame.store(orbit.index, orbit.count, orbit.z);
}

}  // namespace

extern "C" __global__ void escape_float(const Frame<float> frame) {
    escape(frame);
}

extern "C" __global__ void escape_double(const Frame<double> frame) {
    escape(frame);
}

// Listed orbits start again from a count of 0.
extern "C" __global__ void resume_double(const Frame<double> frame, void* orbits,
                                         const unsigned count, const unsigned steps,
                                         const OrbitList unfinished) {
    for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < count;
         i += gridDim.x * blockDim.x) {
        unsigned& taken = static_cast<Orbit<double>*>(orbits)[i].count;
        if (taken == 0) taken = 1;
    }
    resume_orbits(frame, orbits, count, steps, unfinished);
}

}  // namespace juliascope
