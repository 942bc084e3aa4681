// Chooses the tracer that suits a job; see render/orbit/trace.h.
#pragma once

#include "render/deep/deep_plan.h"
#include "render/formula/program.h"
#include "render/orbit/deep_tracer.h"
#include "render/orbit/formula_tracer.h"
#include "render/orbit/parameter_tracer.h"
#include "render/orbit/square_tracer.h"

namespace juliascope {

// Calls `use` with the tracer for `area` of a job in float or double. `out` is the memory for the
// whole job.
template <typename Use>
auto with_direct_tracer(const Job& job, Rect area, Pixels out, const Use& use) {
    return with_precision(job.precision, [&]<typename T>(T) {
        const Frame<T> frame = make_frame<T>(job, area, out);
        if (!job.program) return use(SquareTracer<T>{frame, job.rules});
        const bool fits =
            std::pow(job.radius_squared, job.degree) < std::numeric_limits<T>::max() / 1e4;
        const bool looks_back = job.degree == 0 || job.program->settles || !fits;
        return use(FormulaTracer<T>{frame, job.rules, rounded<T>(job.k),
                                    job.program->derivative().two_directions, job.degree > 0,
                                    looks_back});
    });
}

// The same for a deep job, from the frame that counted it.
template <typename T, typename Use>
auto with_deep_tracer(const Job& job, DeepFrame<T> deep, const Use& use) {
    deep.frame.trap = {};
    const WideOf<T> span = job.deep->span_in<T>();
    return with_deep_frame(
        job, deep, [&](const auto& frame) { return use(tracer_for(frame, job.rules, span)); });
}

}  // namespace juliascope
