#include "render/export/export_pool.h"

#include <condition_variable>
#include <future>
#include <mutex>

#include "render/base/error.h"
#include "render/cpu/machine.h"
#include "render/export/cpu_estimate.h"

namespace juliascope {

ExportPool::ExportPool(DeviceChain& chain, const ComputeSettings& settings, ExportControl control)
    : chain_(chain), control_(std::move(control)) {
    const int threads =
        settings.backend == BackendChoice::reference ? 1 : thread_count(settings.threads);
    for (int number = 0; number < threads; ++number) workers_.emplace_back(chain, settings, stop_);
    workers_.front().open_device();
}

bool ExportPool::supervise(double total_rows, const std::function<void()>& work) {
    const auto cancelled = [&] { return control_.cancel != nullptr && *control_.cancel; };
    if (cancelled()) return false;
    std::future<void> running = std::async(std::launch::async, work);
    constexpr int poll_ms = 50;
    double busy_ms = 0;
    while (running.wait_for(std::chrono::milliseconds(poll_ms)) != std::future_status::ready) {
        if (cancelled()) stop_ = true;
        double rows = 0;
        for (const ExportWorker& worker : workers_) rows += worker.rows_done();
        const double share = std::min(1.0, rows / total_rows);
        if (control_.on_progress) control_.on_progress(share);
        if (workers_.front().at_its_device()) reconsider(busy_ms += poll_ms, share);
    }
    try {
        running.get();
    } catch (const Cancelled&) {
        return false;
    }
    return true;
}

// An estimate misses a few very slow pixels, or a film's harder frames. Once the CPU has taken as
// long as the GPU's start, it hands over if as much seems to be left, and in any case before long.
void ExportPool::reconsider(double busy_ms, double share_done) {
    if (!wants_announcement()) return;
    const double left_ms = busy_ms * (1 - share_done) / std::max(share_done, 0.01);
    chain_.expect(std::clamp(left_ms, busy_ms / 3, busy_ms));
    if (wants_announcement()) return;
    for (ExportWorker& worker : workers_) worker.change_device();
}

ExportWorker& ExportPool::solo() {
    workers_.front().set_workers_and_threads(1, threads());
    return workers_.front();
}

void ExportPool::announce(const Colouring& colouring, int painted, int computed) {
    const std::optional<double> start_ms = chain_.state().waiting_ms;
    if (!start_ms) return;
    chain_.expect(estimate_cpu_ms({solo().rough_painting(colouring, painted == 0), painted,
                                   computed, std::min(threads(), thread_count())},
                                  *start_ms));
}

void ExportPool::in_order(int items, int most_workers,
                          const std::function<Finish(ExportWorker&, int item)>& make) {
    std::mutex mutex;
    std::condition_variable turn_changed;
    int turn = 0;
    std::exception_ptr failure;
    std::atomic<int> next{0};

    const auto run_worker = [&](ExportWorker& worker) {
        try {
            for (int item = next++; item < items; item = next++) {
                if (stop_) throw Cancelled();
                const Finish finish = make(worker, item);
                std::unique_lock lock(mutex);
                turn_changed.wait(lock, [&] { return turn == item || failure; });
                if (failure) return;
                finish();
                ++turn;
                turn_changed.notify_all();
            }
        } catch (const std::exception&) {
            const std::scoped_lock lock(mutex);
            if (!failure) failure = std::current_exception();
            stop_ = true;
            turn_changed.notify_all();
        }
    };

    const int count = std::max(1, std::min({threads(), most_workers, items}));
    {
        std::vector<std::future<void>> running;  // Each waits for its thread as it goes away.
        for (int number = 0; number < count; ++number) {
            ExportWorker& worker = workers_[static_cast<std::size_t>(number)];
            worker.set_workers_and_threads(count, threads() / count);
            running.push_back(std::async(std::launch::async, run_worker, std::ref(worker)));
        }
    }
    if (failure) std::rethrow_exception(failure);
}

DeviceUse ExportPool::device_use() const {
    DeviceUse last;
    for (const ExportWorker& worker : workers_) {
        const std::optional<DeviceUse> use = worker.device_use(threads());
        if (use && use->chain.generation > last.chain.generation) last = *use;
        if (use && use->chain.generation == last.chain.generation && use->left_to_cpu) last = *use;
    }
    return last;
}

StageTimes ExportPool::times() const {
    StageTimes sum;
    for (const ExportWorker& worker : workers_) {
        for (std::size_t i = 0; i < sum.ms.size(); ++i) sum.ms[i] += worker.times().ms[i];
    }
    return sum;
}

}  // namespace juliascope
