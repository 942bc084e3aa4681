#include "render/cpu/trace_chunk.h"

#include "render/cpu/each_orbit.h"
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
    if (job.precision == Precision::deep) {
        return with_deep_tracer(job, make_deep_frame(job, area, out), [&](const auto& tracer) {
            return each_orbit(tracer, area.size, progress);
        });
    }
    return with_direct_tracer(job, area, out, [&](const auto& tracer) {
        return each_orbit(with_steps(tracer, job), area.size, progress);
    });
}

bool trace_in_vectors(const Job& job, Rect area, Pixels out, const Progress& progress) {
    if (job.precision == Precision::deep) return trace_one_by_one(job, area, out, progress);
    return with_direct_tracer(job, area, out, [&](const auto& tracer) {
        return trace_chunk(tracer, job.program.get(), progress);
    });
}

}  // namespace juliascope
