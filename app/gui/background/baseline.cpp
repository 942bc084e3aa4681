#include "app/gui/background/baseline.h"

#include <fmt/format.h>

#include "render/compute/sampled_time.h"
#include "render/cpu/machine.h"
#include "render/cpu/scalar_device.h"
#include "render/engine/engine.h"

namespace juliascope {
namespace {

constexpr double budget_ms = 250;  // For each row. A slower one is estimated.

}  // namespace

void Baseline::update(const FrameRequest& request, const Job& job, bool may_run) {
    FrameRequest subject = request;
    subject.settings.launch = {};  // The CPU's time does not depend on these.
    subject.settings.backend = {};
    const bool changed = subject != subject_;
    if (changed) {
        subject_ = subject;
        ++view_;
    }
    if (started_ && (changed || !may_run)) {
        worker_.cancel();
        started_ = false;
    }
    if (may_run && !started_) start(job);
    if (const auto cause = worker_.take_failure())
        throw std::runtime_error("the CPU baseline could not be timed: " + *cause);
}

void Baseline::start(Job job) {
    // Two floats only stand in for double, in which the CPU is far quicker.
    if (job.precision == Precision::deep_2float) job.precision = Precision::deep;
    started_ = true;
    subject_deep_ = is_deep(job.precision);
    interpreted_ = scalar_is_interpreted(job);
    worker_.replace([this, job, view = view_, rows = row_count(),
                     channels = job.channels_for(subject_.channels),
                     all = subject_.settings.threads](const std::atomic<bool>& cancel) {
        for (std::size_t row = 0; row < rows; ++row) {
            if (results_.get()[row].view == view) continue;
            ComputeSettings settings;
            settings.backend = row == 0 ? BackendChoice::reference : BackendChoice::cpu;
            settings.threads = row == 1 ? 1 : all;
            const Sample sample = time_a_sample(*Engine::open_cpu(settings.backend),
                                                row == 0 ? job.without_shortcuts() : job, settings,
                                                channels, budget_ms, &cancel);
            if (cancel) return;
            results_.change([&](auto& results) {
                results[row] = {sample.whole_job_ms(), sample.share < 1, view};
            });
            wake_();
        }
    });
}

std::size_t Baseline::row_count() const {
    return thread_count(subject_.settings.threads) == 1 ? 2 : 3;
}

Baseline::Rows Baseline::rows() const {
    const int threads = thread_count(subject_.settings.threads);
    const char* how = subject_deep_ ? "CPU" : "SIMD";
    const std::array<std::string, 3> labels{interpreted_ ? "Interpreted loop" : "Plain loop",
                                            fmt::format("{}, 1 thread", how),
                                            fmt::format("{}, {}", how, threads_text(threads))};
    const auto results = results_.get();
    Rows rows(row_count());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        rows[i] = {labels[i], results[i].ms, results[i].estimated, results[i].view != view_};
    }
    return rows;
}

}  // namespace juliascope
