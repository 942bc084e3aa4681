// The launches of a job in deep precision. It has one kernel and one shape, whatever the settings.
#pragma once

#include "cuda/runtime/launch_series.h"
#include "render/deep/deep_plan.h"

namespace juliascope {

class DeepJob final : public LaunchSeries {
public:
    using LaunchSeries::LaunchSeries;

    void start(const Job& new_job, const LaunchSettings& launch) override;
    void step(Pixels out) override;
    double worst_case_ms(const Job& whole, const LaunchSettings& launch) override;
    double run_uncut(const Job& whole, const LaunchSettings& launch, Pixels out) override;

private:
    // A copy of a reference orbit. It stays on the device for as long as jobs use the same one.
    struct DeviceOrbit {
        void hold(const std::shared_ptr<const ReferenceOrbit>& wanted, const Launcher& launcher);

        std::shared_ptr<const ReferenceOrbit> source;
        std::array<DeviceBuffer, 4> arrays;
        Reference view{};
    };

    Pace measured_pace();
    void begin_band(int top);
    [[nodiscard]] DeepFrame frame(Rect area, Pixels out) const;
    void launch_first(Rect area, Pixels out, std::int32_t work, OrbitList unfinished) const;

    DeviceOrbit center_;
    DeviceOrbit zero_;
    Pace pace_;
    unsigned orbit_count_ = 0;
};

}  // namespace juliascope
