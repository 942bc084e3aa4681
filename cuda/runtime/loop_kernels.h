// The kernels that run each built-in loop. A typed formula's are in cuda/formula/kernels.cu.
#pragma once

#include <cstddef>

#include "render/orbit/loop.h"
#include "render/orbit/perturbed_tracer.h"

namespace juliascope {

// Each takes (Loop, OrbitWork), and calls the like-named function of cuda/kernels/run_orbits.cuh.
// A direct job is counted by a kernel of the ladder, so it has `collect` in place of `start`.
struct LoopKernels {
    const void* start = nullptr;
    const void* collect = nullptr;
    const void* resume = nullptr;
    std::size_t orbit_bytes = 0;
};

template <typename Loop>
LoopKernels loop_kernels();

// The loops for which loop_kernels() is instantiated.
#define JULIASCOPE_SQUARE_LOOPS(T, ROW) ROW(SquareLoop<T>) ROW(SquareTracer<T>)
#define JULIASCOPE_PERTURBED_LOOPS(T, ROW)        \
    ROW(PerturbedLoop<T, Family::square_julia>)   \
    ROW(PerturbedLoop<T, Family::power_julia>)    \
    ROW(PerturbedLoop<T, Family::map>)            \
    ROW(PerturbedTracer<T, Family::square_julia>) \
    ROW(PerturbedTracer<T, Family::power_julia>)  \
    ROW(PerturbedTracer<T, Family::map>)
// clang-format off
#define JULIASCOPE_LOOPS(ROW)               \
    JULIASCOPE_SQUARE_LOOPS(float, ROW)     \
    JULIASCOPE_SQUARE_LOOPS(double, ROW)    \
    JULIASCOPE_PERTURBED_LOOPS(float, ROW)  \
    JULIASCOPE_PERTURBED_LOOPS(double, ROW) \
    JULIASCOPE_PERTURBED_LOOPS(FloatPair, ROW)
// clang-format on

}  // namespace juliascope
