// How far a job has come, and what it has cost.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>

#include "render/compute/job.h"

namespace juliascope {

// Rows of a job whose results are final. A mirrored job grows from both ends.
struct alignas(8) FinishedRows {
    int top = 0;
    int bottom = 0;

    bool operator==(const FinishedRows&) const = default;
};

// The rows that are final once the job's first `rows` rows have been computed.
inline FinishedRows finished_rows(const Job& job, int rows) {
    if (rows >= job.rows_to_compute()) return {job.size().height, 0};
    return {rows, job.mirrored() ? rows : 0};
}

// The rows that are final `now` and were not `before`: one range at the top, one at the bottom.
inline std::array<RowRange, 2> rows_since(FinishedRows before, FinishedRows now, int height) {
    const int top_end = std::min(now.top, height - before.bottom);
    return {{{before.top, top_end - before.top},
             {height - now.bottom, std::max(0, now.bottom - before.bottom)}}};
}

// The link between a running job and the other threads.
struct Progress {
    explicit Progress(const std::atomic<bool>* cancel_flag = nullptr) : cancel(cancel_flag) {}

    [[nodiscard]] bool cancelled() const {
        return abandoned.load(std::memory_order_relaxed) ||
               (cancel != nullptr && cancel->load(std::memory_order_relaxed));
    }

    const std::atomic<bool>* cancel;
    std::atomic<bool> abandoned{false};  // As a cancel, but the work will go to a better device.
    std::atomic<FinishedRows> rows{};    // Other threads may read these rows while the job runs.
};

// On a GPU, kernels are timed by CUDA events. All else is timed by the clock.
struct Timing {
    double compute_ms = 0;
    int launches = 0;
    double longest_launch_ms = 0;
    double paint_ms = 0;
    double copy_ms = 0;  // From a GPU to the host.

    void add(const Timing& more) {
        compute_ms += more.compute_ms;
        launches += more.launches;
        longest_launch_ms = std::max(longest_launch_ms, more.longest_launch_ms);
        paint_ms += more.paint_ms;
        copy_ms += more.copy_ms;
    }
};

}  // namespace juliascope
