// The launches of the second pass. Its kernels list the orbits that they leave unfinished.
#pragma once

#include "cuda/runtime/deep_job.h"

namespace juliascope {

class TraceJob final : public LaunchSeries {
public:
    // A deep job borrows the reference orbits with which `deep` has counted it.
    TraceJob(Launcher& launcher_to_use, const DeepJob& deep)
        : LaunchSeries(launcher_to_use), deep_(deep) {}

    // For a job whose counting has begun.
    LaunchScheduler& start_after(const LaunchScheduler& counting, const LaunchSettings& launch);

    double worst_case_ms(const Job& whole, const LaunchSettings& launch) override;

private:
    Job prepare(const Job& new_job, const LaunchSettings& launch) override;
    Pace pace(bool measure_again) override;
    Pace pace_for(const Job& whole, bool measure_again);
    [[nodiscard]] bool lists_its_own() const override { return true; }
    [[nodiscard]] std::size_t orbit_bytes() const override;
    void queue(const Launch& launch, Pixels out) override;

    template <typename Use>
    auto with_tracer(Rect area, Pixels out, const Use& use) const;

    const DeepJob& deep_;
    KernelEntry kernel_;
    bool quick_ = false;  // Whether one launch is known to be enough.
};

}  // namespace juliascope
