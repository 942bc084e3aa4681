#include "cuda/runtime/cuda_device.h"

#include <fmt/format.h>
#include <nvtx3/nvToolsExt.h>

#include "cuda/runtime/cuda_memory.h"
#include "cuda/runtime/paint.h"
#include "cuda/runtime/tally.h"
#include "render/base/stopwatch.h"

namespace juliascope {

CudaDevice::CudaDevice(int device) : launcher_(device), results_(CudaDevice::own_allocator()) {}

Launcher& CudaDevice::launcher() {
    launcher_.select_device();
    return launcher_;
}

LaunchSeries& CudaDevice::series_for(const Job& job) {
    launcher_.select_device();
    return is_deep(job.precision) ? static_cast<LaunchSeries&>(deep_) : direct_;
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

bool CudaDevice::surely_quick(const Job& job, const ComputeSettings& settings) {
    return series_for(job).worst_case_ms(job, settings.launch) <= Pace::target_ms;
}

bool CudaDevice::ready_for(const Job& job, Channels channels, const ComputeSettings& settings) {
    return !job.program || is_deep(job.precision) ||
           (launcher_.formula_is_ready(settings.launch, job) &&
            (!channels.need_tracing() || launcher_.formula_tracer_is_ready(job)));
}

void CudaDevice::start(const Job& job, const ComputeSettings& settings) {
    Device::start(job, settings);
    LaunchSeries& series = series_for(job);
    const MemoryShare share = memory_share(settings);
    is_deep(job.precision) ? direct_.free_lists() : deep_.free_lists();
    series.limit_lists_to(share.for_counting_lists());
    trace_.limit_lists_to(share.for_tracing_lists());
    colours_.shrink_to(share.for_results());
    counting_ = &series.start(job, settings.launch);
    tracing_ = nullptr;
    copied_ = {};
    copy_ms_ = 0;
}

Timing CudaDevice::advance(const Surface& out, Progress& progress, double ms) {
    const Stopwatch stopwatch;
    launcher_.select_device();
    const bool in_place = out.place() == Place::cuda;
    if (!in_place) results_.reshape(out.size(), out.channels());
    const Pixels pixels = (in_place ? out : results_).pixels();
    const auto finished = [&] {
        return tracing_ != nullptr ? tracing_->rows()
               : pixels.traced()   ? FinishedRows{}
                                   : counting_->rows();
    };
    while (finished().top < out.size().height && !progress.cancelled()) {
        next_pass(pixels.traced()).step(pixels);
        if (!in_place) copy_fresh_rows(out, finished());
        progress.rows = finished();
        if (stopwatch.elapsed_ms() >= ms) break;
    }
    progress.rows = finished();
    Timing timing = counting_->timing();
    if (tracing_ != nullptr) timing.add(tracing_->timing());
    timing.copy_ms = copy_ms_;
    return timing;
}

// A band is traced as soon as it has been counted, so a slow picture still grows row by row. But
// the first few milliseconds go to counting alone, since that is all that most pictures need.
LaunchScheduler& CudaDevice::next_pass(bool traced) {
    const bool counted = counting_->done();
    if (traced && tracing_ == nullptr &&
        (counted || counting_->timing().compute_ms > Pace::target_ms))
        tracing_ = &trace_.start_after(*counting_, task.settings.launch);
    return tracing_ != nullptr && (counted || counting_->first_row() >= tracing_->end_row())
               ? *tracing_
               : *counting_;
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

Timing CudaDevice::paint(const Painting& painting, const Surface& samples, const Patch& patch,
                         const Surface& colours, const ComputeSettings& /*settings*/) {
    const ProfileRange range("paint");
    launcher_.select_device();
    const PaintParams target = painting.params(samples, patch, colours);
    PaintParams params = target;
    params.tables = tables_on_gpu(painting.tables);
    const bool in_place = colours.place() == Place::cuda;
    const auto rows = static_cast<std::size_t>(params.height);
    if (!in_place) {
        params.out_pitch = Size{params.width, params.out_step}.area();
        params.out = static_cast<std::uint8_t*>(colours_.reserve(rows * params.out_pitch));
    }

    Timing timing;
    timing.paint_ms = launcher_.timed([&] {
        constexpr int block = paint_block_threads;
        launcher_.launch_function(params.stacked ? paint_stack_kernel() : paint_kernel(),
                                  divide_up(params.width * params.height, block), {block, 1}, 0,
                                  params);
    });
    if (in_place) return timing;
    const Stopwatch stopwatch;
    launcher_.copy_rows(target.out, target.out_pitch, params.out, params.out_pitch, rows);
    timing.copy_ms = stopwatch.elapsed_ms();
    return timing;
}

shading::Tables CudaDevice::tables_on_gpu(const std::shared_ptr<const ColourTables>& tables) {
    if (tables != tables_) {
        launcher_.copy(words_.reserve(sizeof(TableWords)), &tables->words, sizeof(TableWords));
        tables_ = tables;
    }
    return static_cast<const TableWords*>(words_.get())->view();
}

Histogram CudaDevice::histogram(const Job& job, const Surface& results) {
    if (results.place() != Place::cuda) return histogram_of(job, results);
    const ProfileRange range("histogram");
    constexpr int blocks = 32;
    launcher_.select_device();
    Histogram result;
    auto* bins = static_cast<std::uint32_t*>(bins_.reserve(sizeof result));
    launcher_.fill(bins, 0, sizeof result);
    launcher_.launch_function(tally_kernel(), blocks, {tally_block_threads, 1}, 0,
                              histogram_grid(job), results.pixels().counts, bins);
    launcher_.copy(result.data(), bins, sizeof result);
    return result;
}

Allocator CudaDevice::own_allocator() const {
    return std::bind_front(allocate_on_gpu, launcher_.info().index);
}

Allocator CudaDevice::host_allocator() const {
    return std::bind_front(allocate_pinned, launcher_.info().index);
}

// That fills the largest GPU many times over.
std::size_t CudaDevice::samples_at_a_time(const ComputeSettings& /*settings*/) const {
    return std::size_t{10} << 20;
}

MemoryBudget& CudaDevice::budget() {
    std::call_once(joining_, [&] {
        budget_ = budget_of_gpu(launcher_.info().index);
        membership_ = budget_->join();
    });
    return *budget_;
}

MemoryShare CudaDevice::memory_share(const ComputeSettings& settings) {
    const MemoryShare share = budget().share(settings.workers);
    last_budget_bytes_ = share.budget;
    return share;
}

std::shared_ptr<void> CudaDevice::take_turn(const Job& job, const ComputeSettings& settings,
                                            const Progress& progress) {
    std::shared_ptr<void> loan =
        budget().take_turn(settings.workers, DeepJob::reference_bytes(job), progress);
    if (!loan) return {};
    return {this, [this, loan](void* /*self*/) { free_buffers(); }};
}

bool CudaDevice::make_do_with_less() {
    free_buffers();
    return budget().shrink(last_budget_bytes_);
}

void CudaDevice::free_buffers() {
    direct_.free_lists();
    deep_.free_lists();
    trace_.free_lists();
    deep_.free_references();
    results_.release();
    colours_.shrink_to(0);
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
