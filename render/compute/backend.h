// What every way of computing counts has in common.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <span>
#include <string>

#include "render/compute/compute_settings.h"
#include "render/compute/histogram.h"
#include "render/compute/job.h"

namespace juliascope {

// Rows of a job whose results are final. A mirrored job grows from both ends.
struct alignas(8) FinishedRows {
    int top = 0;
    int bottom = 0;

    bool operator==(const FinishedRows&) const = default;
};

// What a job's results are once its first `rows` rows have been computed.
inline FinishedRows finished_rows(const Job& job, int rows) {
    if (rows >= job.rows_to_compute()) return {job.size().height, 0};
    return {rows, job.mirrored() ? rows : 0};
}

struct RowRange {
    int first;
    int count;
};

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
        return cancel != nullptr && cancel->load(std::memory_order_relaxed);
    }

    const std::atomic<bool>* cancel;
    std::atomic<FinishedRows> rows{};  // Other threads may read these rows while the job runs.
};

struct Timing {
    double compute_ms = 0;  // In kernels, by CUDA events; on the CPU, by the clock.
    int launches = 0;
    double longest_launch_ms = 0;
};

class Backend {
public:
    Backend() = default;
    Backend(const Backend&) = delete;
    Backend& operator=(const Backend&) = delete;
    virtual ~Backend() = default;

    // Such as "NVIDIA H100, kernel tuned".
    [[nodiscard]] virtual std::string describe(const ComputeSettings& settings) const = 0;

    // Fills `out`, which is in host memory. If cancelled it soon returns, with only
    // `progress.rows` valid. One thread at a time may use a back end.
    virtual Timing render(const Job& job, const ComputeSettings& settings, Pixels out,
                          Progress& progress) = 0;

    // Of the job that render() has just finished into `results`.
    virtual Histogram histogram(const Job& job, Pixels results) {
        return histogram_of(job, results.counts);
    }

    // Readies `memory` for quick copies from the back end, for as long as the result lives.
    virtual std::shared_ptr<void> pin(std::span<std::byte> /*memory*/) { return nullptr; }
};

}  // namespace juliascope
