#include "cuda/runtime/cuda_device.h"

#include <fmt/format.h>
#include <nvtx3/nvToolsExt.h>

#include "cuda/formula/ptx.h"
#include "render/base/stopwatch.h"

namespace juliascope {

CudaDevice::CudaDevice(int device)
    : launcher_(device), memory_(device, [this] { free_buffers(); }) {}

Launcher& CudaDevice::launcher() {
    launcher_.select_device();
    return launcher_;
}

LaunchSeries& CudaDevice::counter() {
    launcher_.select_device();
    return counter_;
}

std::string CudaDevice::describe(const ComputeSettings& settings) const {
    return fmt::format(
        "CUDA, {}, kernel {}", info().name,
        is_deep(task.job.precision) ? name_of(task.job.precision) : settings.launch.kernel);
}

Occupancy CudaDevice::occupancy(const LaunchSettings& launch, Precision precision, Size area) {
    return occupancy_of(launcher().prepare(launch, precision), area);
}

Occupancy CudaDevice::occupancy_for(const Job& job, const LaunchSettings& launch) {
    return occupancy_of(launcher().prepare(launch, job), job.size());
}

Occupancy CudaDevice::occupancy_of(const PreparedKernel& kernel, Size area) const {
    return {info().occupancy(kernel.blocks_per_multiprocessor, kernel.shape.threads()),
            kernel.blocks_per_multiprocessor, kernel.registers, kernel.shape.blocks(area),
            kernel.shape.useful_blocks(area)};
}

std::string CudaDevice::why_declines(const Job& job) const {
    return has_typed_step(job) || job.reductions ? why_no_formulas : "";
}

bool CudaDevice::CudaPacing::surely_quick(const Job& job, const ComputeSettings& settings) {
    return !job.reductions &&
           device.counter().worst_case_ms(job, settings.launch) <= Pace::target_ms;
}

bool CudaDevice::CudaPacing::ready_for(const Job& job, Channels channels,
                                       const ComputeSettings& settings) {
    Launcher& launcher = device.launcher_;
    const bool is_typed = has_typed_step(job);
    const bool reduces = job.channels_for(channels).has(Channel::reductions);
    return (!is_typed || launcher.formula_is_ready(settings.launch, job)) &&
           (!is_typed || !channels.need_tracing() ||
            launcher.formula_kernel_is_ready(job, Observer::tracer)) &&
           (!reduces || launcher.formula_kernel_is_ready(job, Observer::reducer));
}

void CudaDevice::start(const Job& job, const ComputeSettings& settings) {
    Device::start(job, settings);
    LaunchSeries& series = counter();
    const MemoryShare share = memory_.share(settings);
    series.limit_lists_to(share.for_counting_lists());
    const std::size_t for_reducing = job.reductions ? share.for_tracing_lists() / 2 : 0;
    tracer_.limit_lists_to(share.for_tracing_lists() - for_reducing);
    reducer_.limit_lists_to(for_reducing);
    painter_.limit_buffer_to(share.for_results());
    counting_ = &series.start(job, settings.launch);
    later_.clear();
    copied_ = {};
    copy_ms_ = 0;
}

Timing CudaDevice::advance(const Surface& out, Progress& progress, double ms) {
    const Stopwatch stopwatch;
    launcher_.select_device();
    const bool in_place = out.place() == Place::cuda;
    if (!in_place) results_.reshape(out.size(), out.channels());
    const Pixels pixels = (in_place ? out : results_).pixels();
    const bool runs_again = pixels.traced() || task.job.reduces(pixels);
    const auto finished = [&] {
        if (later_.empty()) return runs_again ? FinishedRows{} : counting_->rows();
        return furthest_behind().rows();
    };
    while (finished().top < out.size().height && !progress.cancelled()) {
        next_to_launch(pixels).step(pixels);
        if (!in_place) copy_fresh_rows(out, finished());
        progress.rows = finished();
        if (stopwatch.elapsed_ms() >= ms) break;
    }
    progress.rows = finished();
    Timing timing = counting_->timing();
    for (const LaunchScheduler* run : later_) timing.add(run->timing());
    timing.copy_ms = copy_ms_;
    return timing;
}

LaunchScheduler& CudaDevice::furthest_behind() const {
    return **std::ranges::min_element(later_, {}, &LaunchScheduler::first_row);
}

// A band is traced and reduced as soon as it has been counted, so a slow picture still grows row by
// row. But the first few milliseconds go to counting alone, which is all that most pictures need.
LaunchScheduler& CudaDevice::next_to_launch(const Pixels& out) {
    const bool counted = counting_->done();
    if (later_.empty() && (counted || counting_->timing().compute_ms > Pace::target_ms)) {
        const LaunchSettings& launch = task.settings.launch;
        if (out.traced()) later_.push_back(&tracer_.start_after(*counting_, launch));
        if (task.job.reduces(out)) later_.push_back(&reducer_.start(counting_->job(), launch));
    }
    if (later_.empty()) return *counting_;
    LaunchScheduler& behind = furthest_behind();
    return counted || counting_->first_row() >= behind.end_row() ? behind : *counting_;
}

void CudaDevice::copy_fresh_rows(const Surface& out, FinishedRows finished) {
    const ProfileRange range("copy to host");
    const Stopwatch stopwatch;
    for (const RowRange rows : rows_since(copied_, finished, out.size().height)) {
        for (const Channel channel : all_channels) {
            if (rows.count <= 0 || !out.channels().has(channel)) continue;
            launcher_.copy(out.address(channel, rows.first), results_.address(channel, rows.first),
                           static_cast<std::size_t>(rows.count) * out.pitch(channel));
        }
    }
    copied_ = finished;
    copy_ms_ += stopwatch.elapsed_ms();
}

void CudaDevice::free_buffers() {
    counter_.free_lists();
    tracer_.free_lists();
    reducer_.free_lists();
    references_.release();
    results_.release();
    memory_.patch_samples.release();
    painter_.limit_buffer_to(0);
}

std::unique_ptr<Gpu> open_gpu(int device) {
    return std::make_unique<CudaDevice>(device);
}

void ProfileRange::push(const char* name) {
    nvtxRangePushA(name);
}

void ProfileRange::pop() {
    nvtxRangePop();
}

}  // namespace juliascope
