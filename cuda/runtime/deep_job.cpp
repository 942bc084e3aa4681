#include "cuda/runtime/deep_job.h"

namespace juliascope {
namespace {

constexpr int block_threads = 256;
// A perturbed step has 16 instructions of arithmetic, where the naive kernel's has 6. Each
// higher power adds fewer than that again.
constexpr double step_cost = 3;

template <typename T>
const T* uploaded(const std::vector<T>& values, DeviceBuffer& buffer, const Launcher& launcher) {
    if (values.empty()) return nullptr;
    const std::size_t bytes = values.size() * sizeof(T);
    launcher.copy(buffer.reserve(bytes), values.data(), bytes);
    return static_cast<const T*>(buffer.get());
}

}  // namespace

template <typename T>
void DeepJob::DeviceOrbit<T>::hold(const std::shared_ptr<const ReferenceOrbit>& wanted,
                                   const Launcher& launcher) {
    if (wanted == source) return;
    source.reset();
    const OrbitTables<T>& tables = wanted->in<T>();
    view = {uploaded(tables.points, arrays[0], launcher),
            uploaded(tables.wide_points, arrays[1], launcher),
            uploaded(tables.skips, arrays[2], launcher),
            uploaded(tables.drifts, arrays[3], launcher),
            uploaded(tables.margins, arrays[4], launcher),
            tables.view().last,
            tables.power};
    source = wanted;
}

std::size_t DeepJob::reference_bytes(const Job& job) {
    if (!job.deep) return 0;
    return with_precision(job.precision, [&]<typename T>(T) {
        const auto bytes_of_orbit = [](const ReferenceOrbit& orbit) {
            return orbit.points.size() * (sizeof(OrbitPoint<T>) + sizeof(WideOf<T>)) +
                   (orbit.skips.size() + orbit.drifts.size()) * sizeof(BilinearStep<T>) +
                   orbit.margins.size() * sizeof(WideOf<T>);
        };
        const DeepPlan& plan = *job.deep;
        return bytes_of_orbit(*plan.center) + (plan.c_varies() ? 0 : bytes_of_orbit(*plan.zero));
    });
}

Job DeepJob::prepare(const Job& new_job, const LaunchSettings& /*launch*/) {
    const ProfileRange range("upload reference orbits");
    with_precision(new_job.precision, [&]<typename T>(T) {
        auto& orbits = std::get<DeviceOrbits<T>>(orbits_);
        orbits.center.hold(new_job.deep->center, launcher);
        if (!new_job.deep->c_varies()) orbits.zero.hold(new_job.deep->zero, launcher);
    });
    return new_job;
}

Pace DeepJob::pace(bool measure_again) {
    return pace_for(job(), measure_again);
}

Pace DeepJob::pace_for(const Job& whole, bool measure_again) {
    return launcher.scaled_pace(arithmetic_of(whole.precision), step_cost * (whole.degree - 1),
                                measure_again);
}

template <typename Use>
auto DeepJob::with_own_frame(Rect area, Pixels out, const Use& use) const {
    return with_frame_on_gpu(area, out,
                             [&](const auto& deep) { return with_deep_frame(job(), deep, use); });
}

DeepKernels DeepJob::kernels() const {
    return with_own_frame({}, {}, []<typename Deep>(const Deep&) { return deep_kernels<Deep>(); });
}

std::size_t DeepJob::orbit_bytes() const {
    return with_own_frame({}, {}, [](const auto& frame) { return sizeof(frame.start(0, 0)); });
}

void DeepJob::queue(const Launch& launch, Pixels out) {
    const auto work = static_cast<std::int32_t>(launch.steps);
    with_own_frame(launch.area, out, [&]<typename Deep>(const Deep& frame) {
        const DeepKernels code = deep_kernels<Deep>();
        if (launch.kind == Launch::Kind::first) {
            const LaunchShape shape{Layout::warp_tiles, {block_threads, 1}};
            launcher.launch_function(code.first, shape.blocks(launch.area.size), shape.block, 0,
                                     frame, shape.tiles(launch.area.size), work, next_list());
        } else {
            launcher.launch_function(code.resume,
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
