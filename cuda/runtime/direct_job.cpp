#include "cuda/runtime/direct_job.h"

#include <algorithm>
#include "render/formula/program.h"

namespace juliascope {

Job DirectJob::prepare(const Job& new_job, const LaunchSettings& launch) {
    kernel_ = launcher.prepare(launch, new_job);
    return job_for_kernel(new_job, launch);
}

Pace DirectJob::pace(bool measure_again) {
    if (!job().program) return launcher.pace(kernel_, measure_again);
    Pace scaled = formula_pace(job(), measure_again);
    scaled.shape = kernel_.shape;
    return scaled;
}

// The naive kernel has six instructions of arithmetic a step. A formula's own are counted, with
// ample room for its test and loop.
Pace DirectJob::formula_pace(const Job& whole, bool measure_again) {
    const double cost = with_precision(whole.precision, [&]<typename T>(T) {
        return (whole.program->in<T>().step.cost() + 8) / 6.0;
    });
    Pace scaled = launcher.scaled_pace(whole.precision, cost, measure_again);
    scaled.overhead_steps = std::max(4.0, 2 * scaled.overhead_steps / cost);
    return scaled;
}

void DirectJob::queue(const Launch& launch, Pixels out) {
    if (launch.kind == Launch::Kind::first) {
        Job first = job();
        first.budget = launch.steps;
        launcher.launch(kernel_, first, launch.area, out);
    } else {
        with_frame(job(), launch.area, out,
                   [&](const auto& frame) { queue_listed(launch, frame); });
    }
}

template <typename AnyFrame>
void DirectJob::queue_listed(const Launch& launch, const AnyFrame& frame) const {
    if (launch.kind == Launch::Kind::collect) {
        constexpr int block = 256;
        launcher.launch_function(kernel_.resume.collect,
                                 divide_up(static_cast<int>(launch.area.size.area()), block),
                                 {block, 1}, 0, frame, next_list());
        return;
    }
    const LaunchShape& shape = kernel_.shape;
    const int blocks = std::min(divide_up(static_cast<int>(launch.orbit_count), shape.threads()),
                                shape.concurrent_blocks());
    launcher.launch_function(kernel_.resume.resume, blocks, shape.block, 0, frame,
                             orbits_of(launch), launch.orbit_count, launch.steps, next_list());
}

double DirectJob::worst_case_ms(const Job& whole, const LaunchSettings& launch) {
    const Pace of_job = whole.program ? formula_pace(whole, false)
                                      : launcher.pace(launcher.prepare(launch, whole.precision));
    return of_job.worst_case_ms(whole.size(), whole.budget);
}

}  // namespace juliascope
