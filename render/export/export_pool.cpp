#include "render/export/export_pool.h"

#include <future>
#include <mutex>

#include "render/base/error.h"
#include "render/cpu/machine.h"
#include "render/engine/cpu_estimate.h"

namespace juliascope {

ExportPool::ExportPool(Engine& engine, ExportControl control)
    : engine_(engine), control_(std::move(control)) {
    const ComputeSettings& settings = engine.settings();
    const int threads =
        settings.backend == BackendChoice::reference ? 1 : thread_count(settings.threads);
    for (int number = 0; number < threads; ++number) workers_.emplace_back(engine, &stop_);
    shared_.set_workers_and_threads(1, threads);
}

bool ExportPool::supervise(double total_rows, const std::function<void()>& work, double samples) {
    const auto cancelled = [&] { return control_.cancel != nullptr && *control_.cancel; };
    if (cancelled()) return false;
    if (samples == 0) workers_.front().open_device();
    std::future<void> running = std::async(std::launch::async, work);
    try {
        workers_.front().open_device();
    } catch (const std::exception&) {
        stop_ = true;
        throw;
    }
    // If planning takes long, as a deep reference orbit does, the samples will be slow too, at
    // about this cost each. CUDA can then start during the planning.
    constexpr double slow_sample_ms = 2e-3;
    const bool may_want_gpu =
        samples * slow_sample_ms / threads() > engine_.gpu_wait_ms().value_or(no_deadline) / 4;
    constexpr int poll_ms = 50;
    Checkpoint now;
    Checkpoint gpu_began;
    while (running.wait_for(std::chrono::milliseconds(poll_ms)) != std::future_status::ready) {
        if (cancelled()) stop_ = true;
        double rows = shared_.rows_done();
        for (const EngineWorker& worker : workers_) rows += worker.rows_done();
        now.share_done = std::min(1.0, rows / total_rows);
        if (control_.on_progress) control_.on_progress(now.share_done);
        if (may_want_gpu && !activity().empty()) engine_.start_cuda_early();
        if (!workers_.front().at_its_device() && !shared_.at_its_device()) continue;
        now.busy_ms += poll_ms;
        if (!engine_.report().on_gpu) gpu_began = now;
        reconsider(now, gpu_began);
    }
    try {
        running.get();
    } catch (const Cancelled&) {
        return false;
    }
    return true;
}

void ExportPool::reconsider(Checkpoint now, Checkpoint gpu_began) {
    const auto left_ms_at_pace_since = [&](Checkpoint then) {
        return (now.busy_ms - then.busy_ms) * (1 - now.share_done) /
               std::max(now.share_done - then.share_done, 0.01);
    };
    engine_.add_gpus_if_worth_it(now.busy_ms - gpu_began.busy_ms, left_ms_at_pace_since(gpu_began));

    // The first estimate may miss a few very slow pixels, or a film's harder frames. With T for the
    // GPU's start time, the CPU hands over once it has worked for T and T more seems to be left, or
    // in any case once it has worked for 3T.
    if (!engine_.expect(std::clamp(left_ms_at_pace_since({}), now.busy_ms / 3, now.busy_ms)))
        return;
    for (EngineWorker& worker : workers_) worker.change_device();
    shared_.change_device();
}

EngineWorker& ExportPool::solo() {
    workers_.front().set_workers_and_threads(1, threads());
    return workers_.front();
}

void ExportPool::announce(const Colouring& colouring, int painted, int computed) {
    const std::optional<double> start_ms = engine_.gpu_wait_ms();
    if (!start_ms) return;
    const bool joined =
        engine_.expect(estimate_cpu_ms({solo().rough_painting(colouring, painted == 0), painted,
                                        computed, std::min(threads(), thread_count())},
                                       *start_ms));
    if (joined) solo().suit_plan_to_device();
}

void ExportPool::in_order(int items, int most_workers,
                          const std::function<Finish(EngineWorker&, int item)>& make) {
    Turns finishing(threads(), stop_);
    turns_ = std::make_unique<Turns>(threads(), stop_);
    std::mutex mutex;
    std::exception_ptr failure;
    std::atomic<int> next{0};

    const auto run_worker = [&](EngineWorker& worker) {
        try {
            for (int item = next++; item < items; item = next++) {
                if (stop_) throw Cancelled();
                finishing.take(item, make(worker, item));
            }
        } catch (const std::exception&) {
            const std::scoped_lock lock(mutex);
            if (!failure) failure = std::current_exception();
            stop_ = true;
        }
    };

    const int count =
        std::max(1, std::min({threads(), std::max(most_workers, engine_.usable_gpus()), items}));
    most_at_once_ = std::max(most_at_once_, count);
    engine_.add_gpus_if_worth_it(0, 0);  // Only if starting them costs nothing.
    {
        std::vector<std::future<void>> running;  // Each waits for its thread as it goes away.
        for (int number = 0; number < count; ++number) {
            EngineWorker& worker = workers_[static_cast<std::size_t>(number)];
            worker.set_workers_and_threads(count, threads() / count);
            running.push_back(std::async(std::launch::async, run_worker, std::ref(worker)));
        }
    }
    if (failure) std::rethrow_exception(failure);
}

StageTimes ExportPool::clock_times(std::optional<ExportStage> one_at_a_time) const {
    StageTimes result = shared_.times();
    for (std::size_t i = 0; i < result.ms.size(); ++i) {
        const int at_once = static_cast<ExportStage>(i) == one_at_a_time ? 1 : most_at_once_;
        for (const EngineWorker& worker : workers_) result.ms[i] += worker.times().ms[i] / at_once;
    }
    return result;
}

StageTimes ExportPool::times() const {
    StageTimes sum = shared_.times();
    for (const EngineWorker& worker : workers_) {
        for (std::size_t i = 0; i < sum.ms.size(); ++i) sum.ms[i] += worker.times().ms[i];
    }
    return sum;
}

}  // namespace juliascope
