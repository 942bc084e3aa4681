// The kernels of a job in float or double. The chosen one knows nothing of lists, so two others
// collect and resume the pixels that it leaves unfinished.
#pragma once

#include "cuda/runtime/launch_series.h"

namespace juliascope {

class DirectJob final : public LaunchSeries {
public:
    using LaunchSeries::LaunchSeries;

    double worst_case_ms(const Job& whole, const LaunchSettings& launch) override;

private:
    Job prepare(const Job& new_job, const LaunchSettings& launch) override;
    Pace pace(bool measure_again) override;
    Pace formula_pace(const Job& whole, bool measure_again);
    [[nodiscard]] std::size_t orbit_bytes() const override { return kernel_.resume.orbit_bytes; }
    void queue(const Launch& launch, Pixels out) override;
    template <typename AnyFrame>
    void queue_listed(const Launch& launch, const AnyFrame& frame) const;

    PreparedKernel kernel_;
};

}  // namespace juliascope
