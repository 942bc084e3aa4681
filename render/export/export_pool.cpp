#include "render/export/export_pool.h"

#include <condition_variable>
#include <future>
#include <mutex>

#include "render/base/error.h"
#include "render/cpu/machine.h"

namespace juliascope {

ExportWorker::ExportWorker(const Backends& backends, int number, ComputeSettings settings,
                           const std::atomic<bool>& cancel)
    : backends_(backends), number_(number), settings_(std::move(settings)), progress_(&cancel) {}

Plan ExportWorker::plan(const Scene& scene, Size size) {
    return planner_.plan(scene, size, settings_.shortcuts, progress_.cancel);
}

const CountBuffer& ExportWorker::compute(const Job& job, bool with_fractions) {
    Backend& backend = backends_(number_);
    if (result_bytes(job.size(), with_fractions) > counts_.memory().size()) {
        pin_.reset();
        jobs_ = 0;
    }
    counts_.reshape(job.size(), with_fractions);
    if (++jobs_ == 2)
        pin_ = backend.pin(counts_.memory());  // Pinning pays only if it is used again.

    compute_ms_ += backend.render(job, settings_, counts_.pixels(), progress_).compute_ms;
    if (progress_.cancelled()) throw Cancelled();
    progress_.rows = FinishedRows{};
    rows_before_ += job.size().height;
    return counts_;
}

Histogram ExportWorker::histogram(const Job& job) {
    const Job grid = histogram_job(job);
    const Pixels results = compute(grid, false).pixels();
    rows_before_ -= grid.size().height;
    return backends_(number_).histogram(grid, results);
}

double ExportWorker::rows_done() const {
    const FinishedRows rows = progress_.rows;
    return static_cast<double>(rows_before_ + rows.top + rows.bottom);
}

ExportPool::ExportPool(Backends backends, const ComputeSettings& settings, ExportControl control)
    : backends_(std::move(backends)), control_(std::move(control)) {
    const int threads =
        settings.backend == BackendChoice::reference ? 1 : thread_count(settings.threads);
    for (int number = 0; number < threads; ++number)
        workers_.emplace_back(backends_, number, settings, stop_);
}

bool ExportPool::supervise(double total_rows, const std::function<void()>& work) {
    const auto cancelled = [&] { return control_.cancel != nullptr && *control_.cancel; };
    if (cancelled()) return false;
    std::future<void> running = std::async(std::launch::async, work);
    while (running.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
        if (cancelled()) stop_ = true;
        double rows = 0;
        for (const ExportWorker& worker : workers_) rows += worker.rows_done();
        if (control_.on_progress) control_.on_progress(std::min(1.0, rows / total_rows));
    }
    try {
        running.get();
    } catch (const Cancelled&) {
        return false;
    }
    return true;
}

ExportWorker& ExportPool::solo() {
    workers_.front().set_threads(threads());
    return workers_.front();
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
            worker.set_threads(threads() / count);
            running.push_back(std::async(std::launch::async, run_worker, std::ref(worker)));
        }
    }
    if (failure) std::rethrow_exception(failure);
}

double ExportPool::compute_ms() const {
    double longest = 0;
    for (const ExportWorker& worker : workers_) longest = std::max(longest, worker.compute_ms());
    return longest;
}

}  // namespace juliascope
