// Makes the loop that suits a job; see render/orbit/loop.h. Each loop has a type of its own, so it
// is handed to `use`, a generic lambda. The loop covers `area`; `out` is the whole job's memory.
#pragma once

#include "render/deep/deep_plan.h"
#include "render/formula/program.h"
#include "render/orbit/deep_reducers.h"
#include "render/orbit/offset_tracer.h"
#include "render/orbit/perturbed_tracer.h"
#include "render/shade/reductions.h"

namespace juliascope {

// A DirectTracer with all but the parameters of its graphs.
template <typename T>
DirectTracer<T> make_tracer_rules(const Job& job, Rect area, Pixels out) {
    const bool last_step_fits =
        std::pow(job.radius_squared, job.degree) < std::numeric_limits<T>::max() / 1e4;
    return {make_frame<T>(job, area, out),
            job.rules,
            rounded<T>(job.k),
            {},
            attractors_of<T>(job),
            job.degree > 0,
            job.degree == 0 || job.program->settles || !last_step_fits};
}

template <typename T>
DirectTracer<T> make_direct_tracer(const Job& job, Rect area, Pixels out) {
    DirectTracer<T> tracer = make_tracer_rules<T>(job, area, out);
    copy_parameters(job.program->derivative().in<T>().parameters, tracer.parameters);
    return tracer;
}

template <Observer observer, typename Use>
auto with_direct_loop(const Job& job, Rect area, Pixels out, const Use& use) {
    return with_precision(job.precision, [&]<typename T>(T) {
        if constexpr (observer == Observer::counter) {
            if (job.program) return use(make_direct_loop<T>(job, area, out));
            return use(SquareLoop<T>{make_frame<T>(job, area, out)});
        } else {
            if (job.program) return use(make_direct_tracer<T>(job, area, out));
            return use(SquareTracer<T>{make_frame<T>(job, area, out), job.rules});
        }
    });
}

template <Observer observer>
auto make_offset_loop(const Job& job, Rect area, Pixels out) {
    if constexpr (observer == Observer::counter) {
        return with_references<OffsetLoop>(make_direct_loop<double>(job, area, out), job);
    } else {
        return with_references<OffsetTracer>(make_tracer_rules<double>(job, area, out), job);
    }
}

template <Observer observer, typename Use>
auto with_perturbed_loop(const Job& job, Rect area, Pixels out, const Use& use) {
    return with_offsets(job.precision, [&]<typename T>(T) {
        PerturbedSetup<T> setup = make_perturbed_setup<T>(job, area, out);
        return with_family(*job.deep, [&]<Family family>() {
            if constexpr (observer == Observer::counter) {
                return use(PerturbedLoop<T, family>{{setup}});
            } else {
                setup.frame.trap = {};
                return use(PerturbedTracer<T, family>{{{setup}}, job.rules});
            }
        });
    });
}

// For counting or tracing.
template <typename Use>
auto with_loop(const Job& job, Observer observer, Rect area, Pixels out, const Use& use) {
    const bool counts = observer == Observer::counter;
    if (job.method() == Method::direct) {
        return counts ? with_direct_loop<Observer::counter>(job, area, out, use)
                      : with_direct_loop<Observer::tracer>(job, area, out, use);
    }
    if (job.method() == Method::typed_perturbed) {
        return counts ? use(make_offset_loop<Observer::counter>(job, area, out))
                      : use(make_offset_loop<Observer::tracer>(job, area, out));
    }
    return counts ? with_perturbed_loop<Observer::counter>(job, area, out, use)
                  : with_perturbed_loop<Observer::tracer>(job, area, out, use);
}

template <typename T>
DirectReducer<T> make_direct_reducer(const Job& job, Rect area, Pixels out) {
    DirectReducer<T> reducer{{}, job.reductions->rules};
    DirectLoop<T>& loop = reducer;
    if (job.program) loop = make_direct_loop<T>(job, area, out);
    if (!job.program) loop.frame = make_frame<T>(job, area, out);
    return reducer;
}

inline OffsetReducer make_offset_reducer(const Job& job, Rect area, Pixels out) {
    auto reducer = with_references<OffsetReducer>(make_direct_loop<double>(job, area, out), job);
    reducer.reducing = job.reductions->rules;
    return reducer;
}

// For a job that has reductions.
template <typename Use>
auto with_reducer(const Job& job, Rect area, Pixels out, const Use& use) {
    if (job.method() == Method::typed_perturbed) return use(make_offset_reducer(job, area, out));
    if (job.method() == Method::direct) {
        return with_precision(job.precision, [&]<typename T>(T) {
            return use(make_direct_reducer<T>(job, area, out));
        });
    }
    return with_offsets(job.precision, [&]<typename T>(T) {
        PerturbedSetup<T> setup = make_perturbed_setup<T>(job, area, out);
        setup.frame.trap = {};
        return with_family(*job.deep, [&]<Family family>() {
            return use(PerturbedReducer<T, family>{{{setup}}, job.reductions->rules});
        });
    });
}

}  // namespace juliascope
