// The kernels of a job in deep precision. It has one kernel and one shape, whatever the settings.
#pragma once

#include "cuda/runtime/launch_series.h"
#include "render/deep/deep_plan.h"

namespace juliascope {

class DeepJob final : public LaunchSeries {
public:
    using LaunchSeries::LaunchSeries;

    double worst_case_ms(const Job& whole, const LaunchSettings& launch) override;

    // Of the job that was started last.
    [[nodiscard]] DeepFrame frame_on_gpu(Rect area, Pixels out) const;

private:
    // A copy of a reference orbit. It stays on the device for as long as jobs use the same one.
    struct DeviceOrbit {
        void hold(const std::shared_ptr<const ReferenceOrbit>& wanted, const Launcher& launcher);

        std::shared_ptr<const ReferenceOrbit> source;
        std::array<DeviceBuffer, 5> arrays;
        Reference view{};
    };

    Job prepare(const Job& new_job, const LaunchSettings& launch) override;
    Pace pace(bool measure_again) override;
    Pace pace_for(const Job& whole, bool measure_again);
    [[nodiscard]] std::size_t orbit_bytes() const override;
    void queue(const Launch& launch, Pixels out) override;

    DeviceOrbit center_;
    DeviceOrbit zero_;
};

}  // namespace juliascope
