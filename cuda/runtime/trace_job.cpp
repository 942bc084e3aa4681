#include "cuda/runtime/trace_job.h"

#include "cuda/runtime/trace.h"
#include "render/deep/tracers.h"

namespace juliascope {

template <typename Use>
auto TraceJob::with_tracer(Rect area, Pixels out, const Use& use) const {
    if (!is_deep(job().precision)) return with_direct_tracer(job(), area, out, use);
    return deep_.with_frame_on_gpu(
        area, out, [&](const auto& frame) { return with_deep_tracer(job(), frame, use); });
}

// Counting must fear that no pixel escapes. Tracing knows better, and takes a few times as long.
LaunchScheduler& TraceJob::start_after(const LaunchScheduler& counting,
                                       const LaunchSettings& launch) {
    quick_ = counting.done() && 3 * counting.timing().compute_ms < Pace::target_ms;
    return start(counting.job(), launch);
}

Pace TraceJob::pace(bool measure_again) {
    Pace feared = pace_for(job(), measure_again);
    if (quick_)
        feared.step_ms *=
            std::min(1.0, Pace::target_ms / 2 / feared.worst_case_ms(job().size(), job().budget));
    return feared;
}

Job TraceJob::prepare(const Job& new_job, const LaunchSettings& /*launch*/) {
    if (is_deep(new_job.precision)) {
        kernel_ = {deep_.kernels().trace};
    } else if (new_job.program) {
        kernel_ = launcher.formula_tracer(new_job);
    } else {
        kernel_ = {new_job.precision == Precision::float32 ? float_trace_kernel()
                                                           : double_trace_kernel()};
    }
    return new_job;
}

// In instructions a step, of which the naive kernel has six. The costliest step is one inside the
// set, which looks at every goal.
Pace TraceJob::pace_for(const Job& whole, bool measure_again) {
    const InsideRule& inside = whole.rules.inside;
    double cost = inside.kind == InsideKind::none ? 10 : 20 + 12 * inside.goal_count;
    if (is_deep(whole.precision)) {
        cost += 30 * (whole.degree - 1);
    } else if (whole.program) {
        cost += whole.program->derivative().in_double.step.cost();
    }
    return launcher.scaled_pace(arithmetic_of(whole.precision), cost / 6, measure_again);
}

std::size_t TraceJob::orbit_bytes() const {
    return with_tracer(
        {}, {}, []<typename Tracer>(const Tracer&) { return sizeof(typename Tracer::Orbit); });
}

void TraceJob::queue(const Launch& launch, Pixels out) {
    const bool first = launch.kind == Launch::Kind::first;
    const TraceWork work{first ? nullptr : orbits_of(launch), launch.orbit_count,
                         static_cast<int>(launch.steps), next_list()};
    constexpr int side = trace_patch_side;
    constexpr int threads = trace_block_threads;
    const Size size = launch.area.size;
    const int blocks = first ? divide_up(size.width, side) * divide_up(size.height, side)
                             : divide_up(static_cast<int>(launch.orbit_count), threads);
    with_tracer(launch.area, out, [&](const auto& tracer) {
        launcher.launch_function(kernel_.function, blocks, {threads, 1}, 0, tracer, work);
    });
}

double TraceJob::worst_case_ms(const Job& whole, const LaunchSettings& /*launch*/) {
    return pace_for(whole, false).worst_case_ms(whole.size(), whole.budget);
}

}  // namespace juliascope
