#include "cuda/runtime/deep_job.h"

#include "cuda/runtime/deep.h"

namespace juliascope {
namespace {

constexpr int block_threads = 256;
// A perturbed step has 16 instructions in double, where the naive kernel's has 6. Each
// higher power adds fewer than that again.
constexpr double step_cost = 3;

template <typename T>
const T* uploaded(const std::vector<T>& values, DeviceBuffer& buffer, const Launcher& launcher) {
    if (values.empty()) return nullptr;
    const std::size_t bytes = values.size() * sizeof(T);
    launcher.copy(buffer.reserve(bytes), values.data(), bytes);
    return static_cast<const T*>(buffer.get());
}

struct DeepKernels {
    const void* first;
    const void* resume;
};

DeepKernels kernels_for(const DeepFrame& /*frame*/) {
    return {deep_first_kernel(), deep_resume_kernel()};
}

DeepKernels kernels_for(const PowerFrame& /*frame*/) {
    return {power_first_kernel(), power_resume_kernel()};
}

DeepKernels kernels_for(const ParameterFrame& /*frame*/) {
    return {parameter_first_kernel(), parameter_resume_kernel()};
}

}  // namespace

void DeepJob::DeviceOrbit::hold(const std::shared_ptr<const ReferenceOrbit>& wanted,
                                const Launcher& launcher) {
    if (wanted == source) return;
    source.reset();
    view = {uploaded(wanted->points, arrays[0], launcher),
            uploaded(wanted->wide_points, arrays[1], launcher),
            uploaded(wanted->skips, arrays[2], launcher),
            uploaded(wanted->drifts, arrays[3], launcher),
            uploaded(wanted->margins, arrays[4], launcher),
            wanted->view().last,
            wanted->power};
    source = wanted;
}

Job DeepJob::prepare(const Job& new_job, const LaunchSettings& /*launch*/) {
    const ProfileRange range("upload reference orbits");
    center_.hold(new_job.deep->center, launcher);
    if (!new_job.deep->c_varies()) zero_.hold(new_job.deep->zero, launcher);
    return new_job;
}

Pace DeepJob::pace(bool measure_again) {
    return pace_for(job(), measure_again);
}

Pace DeepJob::pace_for(const Job& whole, bool measure_again) {
    return launcher.scaled_pace(Precision::float64, step_cost * (whole.degree - 1), measure_again);
}

DeepFrame DeepJob::frame_on_gpu(Rect area, Pixels out) const {
    DeepFrame frame = make_deep_frame(job(), area, out);
    frame.center = center_.view;
    frame.zero = job().deep->c_varies() ? center_.view : zero_.view;
    return frame;
}

std::size_t DeepJob::orbit_bytes() const {
    return with_deep_frame(job(), {}, [](const auto& frame) { return sizeof(frame.start(0, 0)); });
}

void DeepJob::queue(const Launch& launch, Pixels out) {
    const auto work = static_cast<std::int32_t>(launch.steps);
    with_deep_frame(job(), frame_on_gpu(launch.area, out), [&](const auto& frame) {
        const auto [first, resume] = kernels_for(frame);
        if (launch.kind == Launch::Kind::first) {
            const LaunchShape shape{Layout::warp_tiles, {block_threads, 1}};
            launcher.launch_function(first, shape.blocks(launch.area.size), shape.block, 0, frame,
                                     shape.tiles(launch.area.size), work, next_list());
        } else {
            launcher.launch_function(resume,
                                     divide_up(static_cast<int>(launch.orbit_count), block_threads),
                                     {block_threads, 1}, 0, frame, orbits_of(launch),
                                     launch.orbit_count, work, next_list());
        }
    });
}

double DeepJob::worst_case_ms(const Job& whole, const LaunchSettings& /*launch*/) {
    return pace_for(whole, false)
        .worst_case_ms(whole.size(),
                       whole.budget - std::min(whole.budget, whole.deep->first_count));
}

}  // namespace juliascope
