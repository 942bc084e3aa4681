#include "render/engine/double_races.h"

#include "render/compute/sampled_time.h"
#include "render/formula/program.h"

namespace juliascope {
namespace {

constexpr double sample_ms = 8;
constexpr std::uint32_t race_steps = 2000;  // After the lead-in. Caps a slow pixel's time.
// The CPU must then paint the counts too, and it has other work, so a narrow win is no win.
constexpr double least_gain = 1.2;
constexpr double light_ms = 10;

bool may_go_to_cpu(const Offer& offer) {
    return arithmetic_of(offer.job.precision) == Precision::float64 &&
           offer.settings.leaves_device_open();
}

// A grid over the whole image: the job may be one strip or patch, unlike the jobs to come.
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

DoubleRaces::Result& DoubleRaces::result_for(const Offer& offer) {
    const Job& job = offer.job;
    const bool traced = offer.channels.need_tracing() || offer.channels.has(Channel::reductions);
    const int threads = offer.settings.workers > 1 ? all_threads_ : offer.settings.threads;
    for (Result& result : results_) {
        if (same_program(result.program, job.program) && result.precision == job.precision &&
            result.threads == threads && result.traced == traced)
            return result;
    }
    constexpr std::size_t most_kept = 32;
    if (results_.size() == most_kept) results_.erase(results_.begin());
    return results_.emplace_back(Result{job.program, job.precision, threads, traced});
}

// Other threads wait for the lock, and so leave both devices to the race.
bool DoubleRaces::cpu_wins(const Offer& offer, Device& gpu) {
    if (!may_go_to_cpu(offer)) return false;
    const std::scoped_lock lock(mutex_);
    Result& result = result_for(offer);
    if (!result.due || !offer.may_race || gpu.pacing().surely_quick(offer.job, offer.settings))
        return result.cpu_won;

    ComputeSettings all_threads = offer.settings;
    all_threads.threads = result.threads;
    const auto time_on = [&](Device& device) {
        return time_a_sample(device, race_job(offer.job), all_threads, offer.channels, sample_ms,
                             nullptr)
            .whole_job_ms();
    };
    const double gpu_ms = time_on(gpu);
    const bool light = gpu_ms < light_ms;
    result.cpu_won = !light && least_gain * time_on(*open_cpu_()) < gpu_ms;
    result.due = false;
    result.holds_up_to_ms = light ? 4 * std::max(result.holds_up_to_ms, light_ms) : no_deadline;
    return result.cpu_won;
}

void DoubleRaces::note_time(const Offer& offer, double ms) {
    if (!may_go_to_cpu(offer)) return;
    const std::scoped_lock lock(mutex_);
    Result& result = result_for(offer);
    result.due = result.due || ms > result.holds_up_to_ms;
}

}  // namespace juliascope
