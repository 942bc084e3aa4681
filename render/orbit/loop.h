// The loop over one orbit, as every device sees it. Start reading this folder here.
//
// Three things decide a job's loop:
//   - its program, which is the formula's step: z² + c, or a typed formula;
//   - its method, which is how an orbit advances: directly, or as an offset from a reference orbit;
//   - its observer, which is what is gathered on the way: the count, the channels of trace.h, or
//     what a typed colouring takes from the orbit (reduce.h).
//
//               counter         tracer            reducer
//   direct      DirectLoop      DirectTracer      DirectReducer
//   perturbed   PerturbedLoop   PerturbedTracer   PerturbedReducer   (for zⁿ + c)
//   perturbed   OffsetLoop      OffsetTracer      OffsetReducer      (for any other formula)
//   fast path   SquareLoop      SquareTracer      DirectReducer      (Julia sets of z² + c)
//
// Each of those is a plain value that a kernel takes as its argument, and has these members:
//
//     Frame<T> frame;                          The pixels, and where their results go.
//     struct Orbit;                            All that is needed to go on later.
//     Orbit start(column, row) const;
//     bool advance(Orbit&, int work) const;    Takes about `work` steps. If the orbit ends, it
//                                              stores the pixel's channels and returns true.
//
// How the work is split between calls of advance() changes no result. So a GPU can pause an orbit
// until its next launch, and the CPU can be cancelled. render/loop/choose_loop.h makes a job's
// loop. cuda/kernels/run_orbits.cuh and render/cpu/scalar_orbits.cpp run it.
#pragma once

#include "render/core/frame.h"

namespace juliascope {

enum class Method { direct, perturbed, typed_perturbed };
enum class Observer { counter, tracer, reducer };

// The most `work` for one call of advance(). Any count plus this still fits in 32 bits.
constexpr std::uint32_t most_work = 1U << 28;

// Frame::compute as a loop. It is the definition of a count for z² + c, and never pauses. The
// kernels of cuda/kernels and the CPU's vectors take its place with faster code.
template <typename T>
struct SquareLoop {
    struct Orbit {
        std::uint32_t column;
        std::uint32_t row;
    };

    Frame<T> frame;

    JULIASCOPE_HD static Orbit start(std::uint32_t column, std::uint32_t row) {
        return {column, row};
    }

    JULIASCOPE_HD bool advance(Orbit& orbit, std::int32_t /*work*/) const {
        frame.compute(orbit.column, orbit.row);
        return true;
    }
};

// The direct and the offset loops need `steps`: the formula, compiled on a GPU or interpreted on
// the CPU. This binds one of them to its `steps`, which gives a loop with the members listed above.
template <typename Loop, typename Steps>
struct WithProgram {
    using Orbit = typename Loop::Orbit;

    const Loop& loop;
    Steps& steps;
    const decltype(Loop::frame)& frame = loop.frame;

    [[nodiscard]] JULIASCOPE_HD Orbit start(std::uint32_t column, std::uint32_t row) const {
        return loop.start(steps, column, row);
    }

    JULIASCOPE_HD bool advance(Orbit& orbit, std::int32_t work) const {
        return loop.advance(steps, orbit, work);
    }
};

}  // namespace juliascope
