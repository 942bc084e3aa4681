#include "render/cpu/trace_chunk.h"

#include "render/cpu/deep_pixels.h"
#include "render/cpu/simd.h"
#include "render/deep/tracers.h"
#include "render/formula/interpreted_slopes.h"

namespace juliascope {
namespace {

template <typename T>
struct InterpretedTracer {
    auto start(std::uint32_t column, std::uint32_t row) { return tracer.start(steps, column, row); }

    bool advance(typename FormulaTracer<T>::Orbit& orbit, std::int32_t work) {
        return tracer.advance(steps, orbit, work);
    }

    FormulaTracer<T> tracer;
    InterpretedSlopes<T> steps;
};

template <typename T>
SquareTracer<T> with_steps(const SquareTracer<T>& tracer, const Job& /*job*/) {
    return tracer;
}

template <typename T>
InterpretedTracer<T> with_steps(const FormulaTracer<T>& tracer, const Job& job) {
    return {tracer, InterpretedSlopes<T>(*job.program)};
}

}  // namespace

bool trace_one_by_one(const Job& job, Rect area, Pixels out, const Progress& progress) {
    const std::vector<PixelPlace> places = every_place(area.size);
    if (is_deep(job.precision)) return trace_deep_pixels(job, area, places, out, progress);
    return with_direct_tracer(job, area, out, [&](const auto& tracer) {
        return each_orbit(with_steps(tracer, job), places, progress);
    });
}

bool trace_in_vectors(const Job& job, Rect area, Pixels out, const Progress& progress) {
    return with_direct_tracer(job, area, out, [&](const auto& tracer) {
        return trace_chunk(tracer, job.program.get(), progress);
    });
}

}  // namespace juliascope
