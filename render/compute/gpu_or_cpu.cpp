#include "render/compute/gpu_or_cpu.h"

#include <utility>

#include "render/compute/sampled_time.h"
#include "render/formula/program.h"

namespace juliascope {
namespace {

constexpr double sample_ms = 8;
constexpr std::uint32_t race_steps = 2000;  // After the lead-in. So no pixel holds a race up.
// The CPU's counts must then be copied, and it has other work, so a narrow win is none.
constexpr double least_gain = 1.2;
constexpr double light_ms = 10;

bool may_go_to_cpu(const Job& job, const ComputeSettings& settings) {
    return arithmetic_of(job.precision) == Precision::float64 && settings.leaves_device_open();
}

// The job may be only a strip or a patch, which would say less about those to come.
Job race_job(const Job& job) {
    Job whole = job;
    whole.rect = {0, 0, job.image};
    whole.stride = {1, 1};
    whole.budget = std::min(job.budget, race_steps + static_cast<std::uint32_t>(job.lead_in));
    const auto cell =
        static_cast<int>(std::ceil(std::sqrt(static_cast<double>(job.image.area()) / 1e7)));
    return whole.sampled({std::min(cell, job.image.width), std::min(cell, job.image.height)});
}

}  // namespace

DoubleRaces::Result& DoubleRaces::result_for(const Job& job, const ComputeSettings& settings,
                                             bool traced) {
    const int threads = threads_ > 0 ? threads_ : settings.threads;
    for (Result& result : results_) {
        if (same_program(result.program, job.program) && result.precision == job.precision &&
            result.threads == threads && result.traced == traced)
            return result;
    }
    constexpr std::size_t most_kept = 32;
    if (results_.size() == most_kept) results_.erase(results_.begin());
    return results_.emplace_back(Result{job.program, job.precision, threads, traced});
}

bool DoubleRaces::cpu_has_won(const Job& job, const ComputeSettings& settings) {
    const std::scoped_lock lock(mutex_);
    return result_for(job, settings, false).cpu_won || result_for(job, settings, true).cpu_won;
}

// Other threads wait meanwhile, and so leave both devices to the race.
bool DoubleRaces::cpu_wins(const Job& job, Channels channels, const ComputeSettings& settings,
                           Device& gpu, Device& cpu) {
    const std::scoped_lock lock(mutex_);
    Result& result = result_for(job, settings, channels.need_tracing());
    if (!result.due) return result.cpu_won;

    ComputeSettings all_threads = settings;
    all_threads.threads = result.threads;
    const auto time_on = [&](Device& device) {
        return time_a_sample(device, race_job(job), all_threads, channels, sample_ms, nullptr)
            .whole_job_ms();
    };
    const double gpu_ms = time_on(gpu);
    const bool light = gpu_ms < light_ms;
    result.cpu_won = !light && least_gain * time_on(cpu) < gpu_ms;
    result.due = false;
    result.holds_up_to_ms = light ? 4 * std::max(result.holds_up_to_ms, light_ms) : no_deadline;
    return result.cpu_won;
}

void DoubleRaces::note_time(const Job& job, Channels channels, const ComputeSettings& settings,
                            double ms) {
    const std::scoped_lock lock(mutex_);
    Result& result = result_for(job, settings, channels.need_tracing());
    result.due = result.due || ms > result.holds_up_to_ms;
}

void GpuOrCpu::start(const Job& job, const ComputeSettings& settings) {
    Device::start(job, settings);
    counting_->drop();
    chosen_ = false;
    copied_ = {};
}

// Only the surface says what is wanted, and tracing may suit another device than counting does.
void GpuOrCpu::choose(Channels channels) {
    const Job& job = task.job;
    const bool on_cpu = may_go_to_cpu(job, task.settings) && !surely_quick(job, task.settings) &&
                        races_->cpu_wins(job, channels, task.settings, *gpu_, *cpu_);
    counting_ = on_cpu ? cpu_.get() : gpu_.get();
    counting_->start(job, task.settings);
    chosen_ = true;
}

bool GpuOrCpu::surely_quick(const Job& job, const ComputeSettings& settings) {
    return !(may_go_to_cpu(job, settings) && races_->cpu_has_won(job, settings)) &&
           gpu_->surely_quick(job, settings);
}

Timing GpuOrCpu::advance(const Surface& out, Progress& progress, double ms) {
    if (!chosen_) choose(out.channels());
    if (counting_ == cpu_.get()) return advance_on_cpu(out, progress, ms);
    const Timing timing = gpu_->advance(out, progress, ms);
    if (may_go_to_cpu(task.job, task.settings))
        races_->note_time(task.job, out.channels(), task.settings, timing.compute_ms);
    return timing;
}

Timing GpuOrCpu::advance_on_cpu(const Surface& out, Progress& progress, double ms) {
    const bool copies = out.place() == Place::cuda;
    if (copies) results_.reshape(out.size(), out.channels());
    Timing timing = cpu_->advance(copies ? results_ : out, progress, ms);
    timing.left_to_cpu = true;
    if (!copies) return timing;
    const FinishedRows rows = progress.rows;
    for (const RowRange fresh : rows_since(std::exchange(copied_, rows), rows, out.size().height))
        out.copy_rows(results_, fresh);
    return timing;
}

}  // namespace juliascope
