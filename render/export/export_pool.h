// The threads of an export. Each worker takes a strip or a frame all the way, from computing
// through copying and colouring to compression. So at any moment the workers are at different
// stages, and those stages overlap. On a GPU each worker has its own stream and its own pinned
// memory.
#pragma once

#include <deque>
#include <functional>

#include "render/compute/backend.h"
#include "render/compute/count_buffer.h"
#include "render/plan/planner.h"

namespace juliascope {

// Gives each worker, numbered from 0, a back end of its own. It is called on that worker's thread.
using Backends = std::function<Backend&(int worker)>;

struct ExportControl {
    const std::atomic<bool>* cancel = nullptr;
    std::function<void(double)> on_progress{};  // From 0 to 1, on the calling thread.
    // A larger picture is made in strips. This changes the memory that it takes, and no pixel.
    std::size_t one_piece_pixels = std::size_t{1} << 24;
};

class ExportWorker {
public:
    ExportWorker(const Backends& backends, int number, ComputeSettings settings,
                 const std::atomic<bool>& cancel);

    // These throw Cancelled. The counts are good until the next call.
    Plan plan(const Scene& scene, Size size);
    const CountBuffer& compute(const Job& job, bool with_fractions);
    Histogram histogram(const Job& job);

    void set_threads(int threads) { settings_.threads = threads; }
    [[nodiscard]] int threads() const { return settings_.threads; }
    [[nodiscard]] double compute_ms() const { return compute_ms_; }
    // Any thread may ask.
    [[nodiscard]] double rows_done() const;

private:
    const Backends& backends_;
    int number_;
    ComputeSettings settings_;
    Planner planner_;
    CountBuffer counts_;
    std::shared_ptr<void> pin_;  // After the memory that it pins.
    int jobs_ = 0;
    Progress progress_;
    std::atomic<std::int64_t> rows_before_{0};
    double compute_ms_ = 0;
};

class ExportPool {
public:
    ExportPool(Backends backends, const ComputeSettings& settings, ExportControl control);

    // Runs `work` on another thread, and meanwhile reports progress and passes on a cancel. Returns
    // false if it was cancelled.
    bool supervise(double total_rows, const std::function<void()>& work);

    // The rest is for `work` to call. This is one worker, with all the threads.
    ExportWorker& solo();

    // Calls `make` for each item, on several workers at once. What it returns is called in the
    // order of the items, one at a time.
    using Finish = std::function<void()>;
    void in_order(int items, int most_workers,
                  const std::function<Finish(ExportWorker&, int item)>& make);

    [[nodiscard]] int threads() const { return static_cast<int>(workers_.size()); }
    [[nodiscard]] const std::atomic<bool>* cancel() const { return &stop_; }
    [[nodiscard]] std::size_t one_piece_pixels() const { return control_.one_piece_pixels; }
    // Of the worker that computed longest.
    [[nodiscard]] double compute_ms() const;

private:
    Backends backends_;
    ExportControl control_;
    std::atomic<bool> stop_{false};
    std::deque<ExportWorker> workers_;
};

}  // namespace juliascope
