#include "cuda/runtime/direct_job.h"

#include <algorithm>

namespace juliascope {

Job DirectJob::prepare(const Job& new_job, const LaunchSettings& launch) {
    kernel_ = launcher.prepare(launch, new_job.precision);
    return job_for_kernel(new_job, launch);
}

Pace DirectJob::pace(bool measure_again) {
    return launcher.pace(kernel_, job().endless_c, measure_again);
}

void DirectJob::queue(const Launch& launch, Pixels out) {
    if (launch.kind == Launch::Kind::first) {
        Job first = job();
        first.budget = launch.steps;
        launcher.launch(kernel_, first, launch.area, out);
    } else {
        with_precision(job().precision, [&]<typename T>(T) {
            queue_listed(launch, make_frame<T>(job(), launch.area, out));
        });
    }
}

template <typename T>
void DirectJob::queue_listed(const Launch& launch, const Frame<T>& frame) const {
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
    return launcher.pace(launcher.prepare(launch, whole.precision), whole.endless_c)
        .worst_case_ms(whole.size(), whole.budget);
}

}  // namespace juliascope
