// The kernels for typed formulas and colourings, with a gap wherever the formula goes. nvcc
// compiles this to PTX, in which each gap is a comment that names its registers. ptx.cpp fills the
// gaps while the program runs, and the driver compiles the result. So users need no toolkit.
#include "cuda/formula/offset_kernels.cuh"
#include "cuda/formula/paint_shape.h"
#include "cuda/formula/shade_gaps.cuh"
#include "cuda/kernels/paint_pixels.cuh"
#include "cuda/kernels/run_orbits.cuh"
#include "cuda/kernels/tuned.cuh"
#include "render/orbit/deep_reducers.h"
#include "render/orbit/direct_tracer.h"
#include "render/orbit/loop.h"
#include "render/shade/shade_inputs.h"

namespace juliascope {

// A gap has four results, and then the inputs of a Graph.
// NOLINTBEGIN(bugprone-macro-parentheses,misc-unused-parameters): the linter cannot read asm.
#define JULIASCOPE_GAP(name, R, a, b, c_out, d, z, prev, c, k)      \
    asm("// formula " name " %0 %1 %2 %3 %4 %5 %6 %7 %8 %9 %10 %11" \
        : "=" R(a), "=" R(b), "=" R(c_out), "=" R(d)                \
        : R(z.re), R(z.im), R(prev.re), R(prev.im), R(c.re), R(c.im), R(k.re), R(k.im))

// A gap for tracing has twelve results, and then all of a Graph's inputs, tangents included.
#define JULIASCOPE_PAIR(R, z) R(z.re), R(z.im)
#define JULIASCOPE_TRACE_GAP(name, R, a, b, c_out, d, e, f, s, k)                              \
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
    __device__ __forceinline__ void fill_start(DirectOrbit<T>& orbit, Complex<T> k) {             \
        JULIASCOPE_GAP("start", R, orbit.z.re, orbit.z.im, orbit.c.re, orbit.c.im, orbit.z,       \
                       orbit.prev, orbit.c, k);                                                   \
        [[maybe_unused]] T unused[3];                                                             \
        JULIASCOPE_GAP("weight", R, orbit.weight, unused[0], unused[1], unused[2], orbit.z,       \
                       orbit.z, orbit.c, k);                                                      \
    }                                                                                             \
    __device__ __forceinline__ void fill_step(DirectOrbit<T>& orbit, Complex<T> k) {              \
        [[maybe_unused]] T unused;                                                                \
        JULIASCOPE_GAP("step", R, orbit.z.re, orbit.z.im, orbit.gap, unused, orbit.z, orbit.prev, \
                       orbit.c, k);                                                               \
    }                                                                                             \
    __device__ __forceinline__ void fill_start(FormulaState<T>& s, Complex<T> k) {                \
        JULIASCOPE_TRACE_GAP("start", R, s.z, s.c, s.rightwards.z, s.rightwards.c, s.upwards.z,   \
                             s.upwards.c, s, k);                                                  \
    }                                                                                             \
    __device__ __forceinline__ void fill_step(FormulaState<T>& s, Complex<T> k) {                 \
        [[maybe_unused]] Complex<T> unused[3];                                                    \
        JULIASCOPE_TRACE_GAP("step", R, s.z, s.rightwards.z, s.upwards.z, unused[0], unused[1],   \
                             unused[2], s, k);                                                    \
    }                                                                                             \
    __device__ __forceinline__ Complex<T> fill_leap(Complex<T> z, Complex<T> c, Complex<T> k) {   \
        [[maybe_unused]] Complex<T> unused;                                                       \
        JULIASCOPE_GAP("leap", R, z.re, z.im, unused.re, unused.im, z, z, c, k);                  \
        return z;                                                                                 \
    }                                                                                             \
    __device__ __forceinline__ T fill_size(Complex<T> z, const DirectOrbit<T>& orbit,             \
                                           Complex<T> k) {                                        \
        [[maybe_unused]] Complex<T> unused;                                                       \
        const Complex<T> weight{orbit.weight, 0};                                                 \
        JULIASCOPE_GAP("size", R, z.re, z.im, unused.re, unused.im, z, weight, orbit.c, k);       \
        return z.re;                                                                              \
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

struct TraitsGap {
    __device__ static FormulaTraits traits() {
        int known[5]{};
        asm("// formula traits %0 %1 %2 %3 %4"
            : "=r"(known[0]), "=r"(known[1]), "=r"(known[2]), "=r"(known[3]), "=r"(known[4]));
        return {known[0] != 0, known[1] != 0, known[2] != 0, known[3] != 0, known[4] != 0};
    }
};

// The steps of a DirectLoop or a DirectTracer.
struct Gaps : TraitsGap {
    static constexpr bool can_leap = true;

    template <typename T>
    [[nodiscard]] __device__ T size(Complex<T> z, const DirectOrbit<T>& orbit, Complex<T> k) const {
        return fill_size(z, orbit, k);
    }

    template <typename Orbit, typename T>
    __device__ void start(Orbit& orbit, Complex<T> k) const {
        fill_start(orbit, k);
    }

    template <typename Orbit, typename T>
    __device__ void step(Orbit& orbit, Complex<T> k) const {
        fill_step(orbit, k);
    }

    template <typename T>
    [[nodiscard]] __device__ Complex<T> leap(Complex<T> z, Complex<T> c, Complex<T> k) const {
        return fill_leap(z, c, k);
    }
};

template <typename T>
__device__ __forceinline__ void compute(const DirectLoop<T>& loop, unsigned column, unsigned row,
                                        bool leaps = false) {
    if (column >= loop.frame.width || row >= loop.frame.height) return;
    Gaps gaps;
    DirectOrbit<T> orbit = loop.start(gaps, column, row);
    do {
        loop.run(gaps, orbit, loop.frame.budget, leaps);
    } while (!loop.finish(gaps, orbit));
}

// The first four rungs of the ladder of kernels in cuda/kernels, for a formula.

template <typename T>
__device__ void naive(const DirectLoop<T>& loop) {
    compute(loop, thread_number() % loop.frame.width, thread_number() / loop.frame.width);
}

template <typename T>
__device__ void grid_stride(const DirectLoop<T>& loop) {
    const unsigned across = (loop.frame.width + blockDim.x - 1) / blockDim.x;
    const unsigned down = (loop.frame.height + blockDim.y - 1) / blockDim.y;
    for (unsigned patch = blockIdx.x; patch < across * down; patch += gridDim.x) {
        compute(loop, patch % across * blockDim.x + threadIdx.x,
                patch / across * blockDim.y + threadIdx.y);
    }
}

template <typename T>
__device__ void warp_tiles(const DirectLoop<T>& loop, const Tiles& tiles, bool leaps) {
    for (unsigned slot = thread_number(); slot < tiles.count * warp_size; slot += thread_total()) {
        const auto [column, row] = tiles.pixel(slot / warp_size, slot % warp_size);
        compute(loop, column, row, leaps);
    }
}

// The last rung for a formula that the tuned kernel cannot take. Its aim is the same, to keep
// every lane at work: after each round of steps, the lanes whose orbits have ended take new pixels.
// It has one copy of the step, so even a long formula compiles quickly.
template <typename T>
__device__ void refilled(const DirectLoop<T>& loop, const Tiles& tiles) {
    __shared__ unsigned slots;
    if (thread_in_block() == 0) slots = 0;
    __syncthreads();

    Gaps gaps;
    DirectOrbit<T> orbit{};
    bool busy = false;
    for (bool more = true; __any_sync(all_lanes, more | busy);) {
        if (more & !busy) {
            const unsigned slot = atomicAdd(&slots, 1);
            const unsigned tile = slot / warp_size * gridDim.x + blockIdx.x;
            const auto [column, row] = tiles.pixel(tile, slot % warp_size);
            more = tile < tiles.count;
            busy = more & (column < loop.frame.width) & (row < loop.frame.height);
            orbit = loop.start(gaps, column, row);
        }
        const bool had_orbit = busy;
        if (busy) busy = loop.run_round(gaps, orbit, loop.round_steps, loop.may_leap);
        __syncwarp();
        if (had_orbit & !busy) busy = !loop.finish(gaps, orbit);
    }
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define JULIASCOPE_ENTRY(name, T, ...)                    \
    extern "C" __global__ void __launch_bounds__(1024, 1) \
        name##_##T(const DirectLoop<T> loop, __VA_ARGS__)

#define JULIASCOPE_ENTRIES(T)                                                                  \
    JULIASCOPE_ENTRY(naive, T, Tiles) {                                                        \
        naive(loop);                                                                           \
    }                                                                                          \
    JULIASCOPE_ENTRY(grid_stride, T, Tiles) {                                                  \
        grid_stride(loop);                                                                     \
    }                                                                                          \
    JULIASCOPE_ENTRY(warp_tiles, T, const Tiles tiles) {                                       \
        warp_tiles(loop, tiles, false);                                                        \
    }                                                                                          \
    JULIASCOPE_ENTRY(batched, T, const Tiles tiles) {                                          \
        warp_tiles(loop, tiles, loop.may_leap);                                                \
    }                                                                                          \
    JULIASCOPE_ENTRY(refilled, T, const Tiles tiles) {                                         \
        refilled(loop, tiles);                                                                 \
    }                                                                                          \
    JULIASCOPE_ENTRY(tuned, T, const Tiles tiles) {                                            \
        keep_lanes_busy<PlainSteps>(loop.frame, tiles);                                        \
    }                                                                                          \
    JULIASCOPE_ENTRY(collect, T, const OrbitWork work) {                                       \
        Gaps gaps;                                                                             \
        collect_orbits(WithProgram<DirectLoop<T>, Gaps>{loop, gaps}, work, loop.max_iter + 1); \
    }                                                                                          \
    JULIASCOPE_ENTRY(resume, T, const OrbitWork work) {                                        \
        Gaps gaps;                                                                             \
        resume_orbits(WithProgram<DirectLoop<T>, Gaps>{loop, gaps}, work);                     \
    }                                                                                          \
    extern "C" __global__ void __launch_bounds__(orbit_block_threads, 2)                       \
        trace_##T(const DirectTracer<T> tracer, const OrbitWork work) {                        \
        Gaps gaps;                                                                             \
        trace_orbits(WithProgram<DirectTracer<T>, Gaps>{tracer, gaps}, work);                  \
    }
// NOLINTEND(bugprone-macro-parentheses)

JULIASCOPE_ENTRIES(float)
JULIASCOPE_ENTRIES(double)

extern "C" __global__ void __launch_bounds__(orbit_block_threads, 3)
    count_deep(const OffsetLoop loop, const OrbitWork work) {
    OffsetGaps<OffsetLoop::Orbit, TraitsGap> gaps(loop.table);
    start_or_resume_orbits(WithProgram<OffsetLoop, decltype(gaps)>{loop, gaps}, work);
}

extern "C" __global__ void __launch_bounds__(orbit_block_threads, 2)
    trace_deep(const OffsetTracer tracer, const OrbitWork work) {
    OffsetGaps<OffsetTracer::Orbit, TraitsGap> gaps(tracer.table);
    trace_orbits(WithProgram<OffsetTracer, decltype(gaps)>{tracer, gaps}, work);
}

// The rest is for typed colourings. Their graphs read the third argument.

// NOLINTBEGIN(bugprone-macro-parentheses): T and Steps are types.
#define JULIASCOPE_REDUCER(name, Steps, ...)                                                     \
    extern "C" __global__ void __launch_bounds__(orbit_block_threads, 2)                         \
        reduce_##name(const __VA_ARGS__ reducer, const OrbitWork work, GraphParameters<float>) { \
        WithFoldGaps<Steps> gaps;                                                                \
        trace_orbits(WithProgram<__VA_ARGS__, decltype(gaps)>{reducer, gaps}, work);             \
    }

#define JULIASCOPE_PERTURBED_REDUCER(family, T) \
    JULIASCOPE_REDUCER(family##_##T, SquareSteps, PerturbedReducer<T, Family::family>)

#define JULIASCOPE_PERTURBED_REDUCERS(T)          \
    JULIASCOPE_PERTURBED_REDUCER(square_julia, T) \
    JULIASCOPE_PERTURBED_REDUCER(power_julia, T)  \
    JULIASCOPE_PERTURBED_REDUCER(map, T)

#define JULIASCOPE_SHADE_ENTRIES(T)                                                       \
    JULIASCOPE_REDUCER(T, Gaps, DirectReducer<T>)                                         \
    JULIASCOPE_REDUCER(square_##T, SquareSteps, DirectReducer<T>)                         \
    JULIASCOPE_PERTURBED_REDUCERS(T)                                                      \
    extern "C" __global__ void shade_##T(const ShadeInputs inputs, const ShadePlanes out, \
                                         GraphParameters<T>) {                            \
        shade<T>(inputs, out);                                                            \
    }
// NOLINTEND(bugprone-macro-parentheses)

template <typename T>
__device__ __forceinline__ void shade(const ShadeInputs& inputs, const ShadePlanes& out) {
    const std::size_t sample = thread_number();
    if (sample >= out.samples) return;
    T values[gap_values]{};
    inputs.each_input<T>([&](int column, auto value_at) { values[column] = value_at(sample); });
    fill_shades(values);
#pragma unroll
    for (unsigned i = 0; i < ShadePlanes::most; ++i) {
        if (i < out.count) out.values[i * out.samples + sample] = static_cast<float>(values[i]);
    }
}

// NOLINTBEGIN(readability-named-parameter): only the filled gaps read the third argument.
JULIASCOPE_SHADE_ENTRIES(float)
JULIASCOPE_SHADE_ENTRIES(double)
JULIASCOPE_PERTURBED_REDUCERS(FloatPair)

extern "C" __global__ void __launch_bounds__(orbit_block_threads, 2)
    reduce_deep(const OffsetReducer reducer, const OrbitWork work, GraphParameters<float>) {
    WithFoldGaps<OffsetGaps<OffsetReducer::Orbit, TraitsGap>> gaps(reducer.table);
    trace_orbits(WithProgram<OffsetReducer, decltype(gaps)>{reducer, gaps}, work);
}

// Paints layers of one shape, and works out their shades in float on the way.
extern "C" __global__ void __launch_bounds__(paint_block_threads, 8)
    paint_shaped(PaintParams params, shading::StackParams stack, GraphParameters<float>,
                 ShadeInputs inputs) {
    each_of_shape(params, stack, [](int /*value*/) { return next_of_shape(); });
    inputs.in = params.in;
    const auto shades_at = [&](int at) {
        float values[gap_values]{};
        inputs.each_input<float>([&](int column, auto value_at) { values[column] = value_at(at); });
        fill_shades(values);
        // An index that is not known here would put the values in memory.
        return [values](int shade) {
            float chosen = 0;
#pragma unroll
            for (int i = 0; i < static_cast<int>(ShadePlanes::most); ++i)
                chosen = shade == i ? values[i] : chosen;
            return chosen;
        };
    };
    paint_column(params, [&](const PaintParams& own, int column, int row) {
        own.paint_stack(stack, column, row, shades_at);
    });
}
// NOLINTEND(readability-named-parameter)

}  // namespace juliascope
