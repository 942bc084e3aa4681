#include "cuda/runtime/deep_job.h"

#include <limits>

#include "cuda/runtime/deep.h"

namespace juliascope {
namespace {

constexpr int block_threads = 256;
// A perturbed step has 16 instructions in double, where the naive kernel's has 6.
constexpr double step_cost = 3;
constexpr std::uint32_t least_first_work = 1024;

template <typename T>
const T* uploaded(const std::vector<T>& values, DeviceBuffer& buffer, const Launcher& launcher) {
    if (values.empty()) return nullptr;
    const std::size_t bytes = values.size() * sizeof(T);
    launcher.copy(buffer.reserve(bytes), values.data(), bytes);
    return static_cast<const T*>(buffer.get());
}

}  // namespace

void DeepJob::DeviceOrbit::hold(const std::shared_ptr<const ReferenceOrbit>& wanted,
                                const Launcher& launcher) {
    if (wanted == source) return;
    source.reset();
    view = {uploaded(wanted->points, arrays[0], launcher),
            uploaded(wanted->wide_points, arrays[1], launcher),
            uploaded(wanted->skips, arrays[2], launcher),
            uploaded(wanted->margins, arrays[3], launcher), wanted->view().last};
    source = wanted;
}

Pace DeepJob::measured_pace() {
    Pace pace =
        launcher.pace(launcher.prepare({"naive", {}, 0}, Precision::float64), Precision::float64);
    pace.step_ms *= step_cost;
    return pace;
}

void DeepJob::start(const Job& new_job, const LaunchSettings& /*launch*/) {
    const ProfileRange range("upload reference orbits");
    job = new_job;
    center_.hold(job.deep->center, launcher);
    zero_.hold(job.deep->zero, launcher);
    pace_ = measured_pace();
    total = {};
    begin_band(0);
}

void DeepJob::begin_band(int top) {
    const int width = job.size().width;
    const int rows = std::min(job.size().height - top, std::max(1, max_listed_pixels / width));
    band = {0, top, {width, pace_.piece({width, rows}, least_first_work).height}};
    orbit_count_ = 0;
}

void DeepJob::step(Pixels out) {
    const ProfileRange range("deep kernel");
    const Size orbits = orbit_count_ == 0 ? band.size : Size{static_cast<int>(orbit_count_), 1};
    const auto work =
        static_cast<std::int32_t>(pace_.steps_within_target(pace_.shape.waves(orbits)));
    const OrbitList unfinished = open_next_list(orbits.area() * sizeof(DeepOrbit));
    run([&] {
        if (orbit_count_ == 0) {
            launch_first(band, out, work, unfinished);
        } else {
            launcher.launch_function(deep_resume_kernel(), divide_up(orbits.width, block_threads),
                                     {block_threads, 1}, 0, frame(band, out), current_list(),
                                     orbit_count_, work, unfinished);
        }
    });
    orbit_count_ = turn_lists();
    if (orbit_count_ == 0) begin_band(band.y + band.size.height);
}

double DeepJob::worst_case_ms(const Job& whole, const LaunchSettings& /*launch*/) {
    return measured_pace().worst_case_ms(
        whole.size(), whole.budget - std::min(whole.budget, whole.deep->first_count));
}

double DeepJob::run_uncut(const Job& whole, const LaunchSettings& launch, Pixels out) {
    start(whole, launch);
    return launcher.timed([&] {
        launch_first({0, 0, whole.size()}, out, std::numeric_limits<std::int32_t>::max(), {});
    });
}

DeepFrame DeepJob::frame(Rect area, Pixels out) const {
    DeepFrame deep = make_deep_frame(job, area, out);
    deep.center = center_.view;
    deep.zero = zero_.view;
    return deep;
}

void DeepJob::launch_first(Rect area, Pixels out, std::int32_t work, OrbitList unfinished) const {
    const LaunchShape shape{Layout::warp_tiles, {block_threads, 1}};
    launcher.launch_function(deep_first_kernel(), shape.blocks(area.size), shape.block, 0,
                             frame(area, out), shape.tiles(area.size), work, unfinished);
}

}  // namespace juliascope
