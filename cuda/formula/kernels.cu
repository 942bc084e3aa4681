// The kernels for typed formulas, with a gap wherever the formula goes. nvcc compiles this to PTX,
// in which each gap is a comment that names its registers. ptx.cpp fills the gaps while the program
// runs, and the driver compiles the result. So users need no toolkit.
#include "cuda/kernels/append.cuh"
#include "cuda/kernels/orbit_list.h"
#include "cuda/kernels/trace.cuh"
#include "cuda/kernels/tuned.cuh"
#include "render/orbit/formula_frame.h"
#include "render/orbit/formula_tracer.h"

namespace juliascope {

// A gap has four results, and then the inputs of a Graph.
// NOLINTBEGIN(bugprone-macro-parentheses,misc-unused-parameters): the linter cannot read asm.
#define JULIASCOPE_GAP(name, R, a, b, c_out, d, z, prev, c, k)      \
    asm("// formula " name " %0 %1 %2 %3 %4 %5 %6 %7 %8 %9 %10 %11" \
        : "=" R(a), "=" R(b), "=" R(c_out), "=" R(d)                \
        : R(z.re), R(z.im), R(prev.re), R(prev.im), R(c.re), R(c.im), R(k.re), R(k.im))

// For the second pass it has twelve results, and all of a Graph's inputs.
#define JULIASCOPE_PAIR(R, z) R(z.re), R(z.im)
#define JULIASCOPE_SLOPED_GAP(name, R, a, b, c_out, d, e, f, s, k)                             \
    asm("// formula " name                                                                     \
        " %0 %1 %2 %3 %4 %5 %6 %7 %8 %9 %10 %11 %12 %13 %14 %15 %16 %17 %18 %19"               \
        " %20 %21 %22 %23 %24 %25 %26 %27 %28 %29 %30 %31"                                     \
        : JULIASCOPE_PAIR("=" R, a), JULIASCOPE_PAIR("=" R, b), JULIASCOPE_PAIR("=" R, c_out), \
          JULIASCOPE_PAIR("=" R, d), JULIASCOPE_PAIR("=" R, e), JULIASCOPE_PAIR("=" R, f)      \
        : JULIASCOPE_PAIR(R, s.z), JULIASCOPE_PAIR(R, s.prev), JULIASCOPE_PAIR(R, s.c),        \
          JULIASCOPE_PAIR(R, k), JULIASCOPE_PAIR(R, s.rightwards.z),                           \
          JULIASCOPE_PAIR(R, s.rightwards.prev), JULIASCOPE_PAIR(R, s.rightwards.c),           \
          JULIASCOPE_PAIR(R, s.upwards.z), JULIASCOPE_PAIR(R, s.upwards.prev),                 \
          JULIASCOPE_PAIR(R, s.upwards.c))

#define JULIASCOPE_GAPS(T, R)                                                                     \
    __device__ __forceinline__ void fill_start(FormulaOrbit<T>& orbit, Complex<T> k) {            \
        JULIASCOPE_GAP("start", R, orbit.z.re, orbit.z.im, orbit.c.re, orbit.c.im, orbit.z,       \
                       orbit.z, orbit.c, k);                                                      \
    }                                                                                             \
    __device__ __forceinline__ void fill_step(FormulaOrbit<T>& orbit, Complex<T> k) {             \
        [[maybe_unused]] T unused;                                                                \
        JULIASCOPE_GAP("step", R, orbit.z.re, orbit.z.im, orbit.gap, unused, orbit.z, orbit.prev, \
                       orbit.c, k);                                                               \
    }                                                                                             \
    __device__ __forceinline__ void fill_start(FormulaState<T>& s, Complex<T> k) {                \
        JULIASCOPE_SLOPED_GAP("start", R, s.z, s.c, s.rightwards.z, s.rightwards.c, s.upwards.z,  \
                              s.upwards.c, s, k);                                                 \
    }                                                                                             \
    __device__ __forceinline__ void fill_step(FormulaState<T>& s, Complex<T> k) {                 \
        [[maybe_unused]] Complex<T> unused[3];                                                    \
        JULIASCOPE_SLOPED_GAP("step", R, s.z, s.rightwards.z, s.upwards.z, unused[0], unused[1],  \
                              unused[2], s, k);                                                   \
    }                                                                                             \
    __device__ __forceinline__ Complex<T> leap(Complex<T> z, Complex<T> c, Complex<T> k) {        \
        [[maybe_unused]] Complex<T> unused;                                                       \
        JULIASCOPE_GAP("leap", R, z.re, z.im, unused.re, unused.im, z, z, c, k);                  \
        return z;                                                                                 \
    }                                                                                             \
    /* This takes the place of the step of escape.h, in the tuned kernel. */                      \
    __device__ __forceinline__ Complex<T> step(Complex<T> z, Complex<T> c) {                      \
        asm("// formula plain %0 %1 %2 %3 %4 %5"                                                  \
            : "=" R(z.re), "=" R(z.im)                                                            \
            : R(z.re), R(z.im), R(c.re), R(c.im));                                                \
        return z;                                                                                 \
    }

JULIASCOPE_GAPS(float, "f")
JULIASCOPE_GAPS(double, "d")
// NOLINTEND(bugprone-macro-parentheses,misc-unused-parameters)

namespace {

struct Gaps {
    template <typename Orbit, typename T>
    __device__ void start(Orbit& orbit, Complex<T> k) const {
        fill_start(orbit, k);
    }

    template <typename Orbit, typename T>
    __device__ void step(Orbit& orbit, Complex<T> k) const {
        fill_step(orbit, k);
    }
};

__device__ unsigned thread_number() {
    return (blockIdx.x * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

__device__ unsigned thread_total() {
    return gridDim.x * blockDim.x * blockDim.y;
}

// Takes an orbit on to the count `stop`, if it lasts, and returns whether it needs more. A leap may
// run past the budget, as a MarkedBatch may.
template <typename T>
__device__ __forceinline__ bool advance(const FormulaFrame<T>& formula, FormulaOrbit<T>& orbit,
                                        unsigned stop, bool leaps) {
#pragma unroll 1
    while (leaps && orbit.count < stop) {
        const Complex<T> ahead = leap(orbit.z, orbit.c, formula.k);
        if (!formula.frame.inside(ahead)) break;
        orbit.z = ahead;
        orbit.count += leap_steps;
    }
    Gaps gaps;
#pragma unroll 1
    while (orbit.count < stop && formula.goes_on(orbit)) formula.step(gaps, orbit);
    return orbit.count < formula.frame.budget && formula.goes_on(orbit);
}

template <typename T>
__device__ __forceinline__ void compute(const FormulaFrame<T>& formula, unsigned column,
                                        unsigned row, bool leaps = false) {
    if (column >= formula.frame.width || row >= formula.frame.height) return;
    Gaps gaps;
    FormulaOrbit<T> orbit = formula.start(gaps, column, row);
    advance(formula, orbit, formula.frame.budget, leaps);
    formula.store(orbit);
}

// The first four rungs of cuda/kernels.

template <typename T>
__device__ void naive(const FormulaFrame<T>& formula) {
    compute(formula, thread_number() % formula.frame.width, thread_number() / formula.frame.width);
}

template <typename T>
__device__ void grid_stride(const FormulaFrame<T>& formula) {
    const unsigned across = (formula.frame.width + blockDim.x - 1) / blockDim.x;
    const unsigned down = (formula.frame.height + blockDim.y - 1) / blockDim.y;
    for (unsigned patch = blockIdx.x; patch < across * down; patch += gridDim.x) {
        compute(formula, patch % across * blockDim.x + threadIdx.x,
                patch / across * blockDim.y + threadIdx.y);
    }
}

template <typename T>
__device__ void warp_tiles(const FormulaFrame<T>& formula, const Tiles& tiles, bool leaps) {
    for (unsigned slot = thread_number(); slot < tiles.count * warp_size; slot += thread_total()) {
        const auto [column, row] = tiles.pixel(slot / warp_size, slot % warp_size);
        compute(formula, column, row, leaps);
    }
}

// The last rung for a formula that the tuned kernel cannot take. Its aim is the same, to keep
// every lane at work: after each round of steps, the lanes whose orbits have ended take new pixels.
// It has one copy of the step, so even a long formula compiles quickly.
template <typename T>
__device__ void refilled(const FormulaFrame<T>& formula, const Tiles& tiles) {
    __shared__ unsigned slots;
    if (thread_in_block() == 0) slots = 0;
    __syncthreads();

    Gaps gaps;
    FormulaOrbit<T> orbit{};
    bool busy = false;
    for (bool more = true; __any_sync(all_lanes, more | busy);) {
        if (more & !busy) {
            const unsigned slot = atomicAdd(&slots, 1);
            const unsigned tile = slot / warp_size * gridDim.x + blockIdx.x;
            const auto [column, row] = tiles.pixel(tile, slot % warp_size);
            more = tile < tiles.count;
            busy = more & (column < formula.frame.width) & (row < formula.frame.height);
            orbit = formula.start(gaps, column, row);
        }
        const bool had_orbit = busy;
        if (busy) {
            const unsigned stop = min(orbit.count + formula.round_steps, formula.frame.budget);
            busy = advance(formula, orbit, stop, formula.leaps);
        }
        __syncwarp();
        if (had_orbit & !busy) formula.store(orbit);
    }
}

// These two are those of cuda/runtime/resume.h.

template <typename T>
__device__ void collect(const FormulaFrame<T>& formula, const OrbitList& unfinished) {
    const Frame<T>& frame = formula.frame;
    const unsigned column = thread_number() % frame.width;
    const unsigned row = thread_number() / frame.width;
    Gaps gaps;
    if (row < frame.height && frame.out.counts[frame.index(column, row)] == frame.max_iter)
        append(unfinished, formula.start(gaps, column, row));
}

template <typename T>
__device__ void resume(const FormulaFrame<T>& formula, const void* orbits, unsigned count,
                       unsigned steps, const OrbitList& unfinished) {
    for (unsigned i = thread_number(); i < count; i += thread_total()) {
        FormulaOrbit<T> orbit = static_cast<const FormulaOrbit<T>*>(orbits)[i];
        if (advance(formula, orbit, min(orbit.count + steps, formula.frame.budget),
                    formula.leaps)) {
            append(unfinished, orbit);
        } else {
            formula.store(orbit);
        }
    }
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define JULIASCOPE_ENTRY(name, T, ...)                    \
    extern "C" __global__ void __launch_bounds__(1024, 1) \
        name##_##T(const FormulaFrame<T> formula, __VA_ARGS__)

#define JULIASCOPE_ENTRIES(T)                                                       \
    JULIASCOPE_ENTRY(naive, T, Tiles) {                                             \
        naive(formula);                                                             \
    }                                                                               \
    JULIASCOPE_ENTRY(grid_stride, T, Tiles) {                                       \
        grid_stride(formula);                                                       \
    }                                                                               \
    JULIASCOPE_ENTRY(warp_tiles, T, const Tiles tiles) {                            \
        warp_tiles(formula, tiles, false);                                          \
    }                                                                               \
    JULIASCOPE_ENTRY(batched, T, const Tiles tiles) {                               \
        warp_tiles(formula, tiles, formula.leaps);                                  \
    }                                                                               \
    JULIASCOPE_ENTRY(refilled, T, const Tiles tiles) {                              \
        refilled(formula, tiles);                                                   \
    }                                                                               \
    JULIASCOPE_ENTRY(tuned, T, const Tiles tiles) {                                 \
        keep_lanes_busy<PlainSteps>(without_trap(formula.frame), tiles);            \
    }                                                                               \
    extern "C" __global__ void __launch_bounds__(trace_block_threads)               \
        trace_##T(const FormulaTracer<T> tracer, const TraceWork work) {            \
        trace(tracer, work, Gaps{});                                                \
    }                                                                               \
    JULIASCOPE_ENTRY(collect, T, const OrbitList unfinished) {                      \
        collect(formula, unfinished);                                               \
    }                                                                               \
    JULIASCOPE_ENTRY(resume, T, const void* orbits, unsigned count, unsigned steps, \
                     const OrbitList unfinished) {                                  \
        resume(formula, orbits, count, steps, unfinished);                          \
    }
// NOLINTEND(bugprone-macro-parentheses)

JULIASCOPE_ENTRIES(float)
JULIASCOPE_ENTRIES(double)

}  // namespace juliascope
