#include "cuda/runtime/resume.h"

#include "cuda/kernels/resume.cuh"

namespace juliascope {
namespace {

template <typename T>
__global__ void collect(const Frame<T> frame, const OrbitList unfinished) {
    const unsigned pixel = blockIdx.x * blockDim.x + threadIdx.x;
    if (pixel >= frame.width * frame.height) return;
    const unsigned column = pixel % frame.width;
    const unsigned row = pixel / frame.width;
    const unsigned index = frame.index(column, row);
    if (frame.out.counts[index] == frame.max_iter) {
        append(unfinished, Orbit<T>{frame.point(column, row), 0, index});
    }
}

template <typename T>
__global__ void __launch_bounds__(1024)
    resume(const Frame<T> frame, const void* orbits, const unsigned count, const unsigned steps,
           const OrbitList unfinished) {
    if (frame.can_shorten) {
        resume_orbits<ShortSteps>(frame, orbits, count, steps, unfinished);
    } else {
        resume_orbits<PlainSteps>(frame, orbits, count, steps, unfinished);
    }
}

}  // namespace

template <typename T>
ResumeKernels resume_kernels() {
    return {reinterpret_cast<const void*>(&collect<T>), reinterpret_cast<const void*>(&resume<T>),
            sizeof(Orbit<T>)};
}

template ResumeKernels resume_kernels<float>();
template ResumeKernels resume_kernels<double>();

}  // namespace juliascope
