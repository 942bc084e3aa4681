// The kernels of a job in deep precision or deep-float. It has one kernel and one shape, whatever
// the settings.
#pragma once

#include "cuda/runtime/deep.h"
#include "cuda/runtime/launch_series.h"
#include "render/deep/deep_plan.h"

namespace juliascope {

class DeepJob final : public LaunchSeries {
public:
    using LaunchSeries::LaunchSeries;

    double worst_case_ms(const Job& whole, const LaunchSettings& launch) override;

    // Both are of the job that was started last. The first calls `use` with its DeepFrame.
    template <typename Use>
    [[nodiscard]] auto with_frame_on_gpu(Rect area, Pixels out, const Use& use) const {
        return with_precision(job().precision, [&]<typename T>(T) {
            const auto& orbits = std::get<DeviceOrbits<T>>(orbits_);
            DeepFrame<T> frame = make_deep_frame<T>(job(), area, out);
            frame.center = orbits.center.view;
            frame.zero = job().deep->c_varies() ? orbits.center.view : orbits.zero.view;
            return use(frame);
        });
    }
    [[nodiscard]] DeepKernels kernels() const;

    // What a job's reference orbits take of a GPU's memory.
    static std::size_t reference_bytes(const Job& job);
    void free_references() { orbits_ = {}; }

private:
    // A copy of a reference orbit. It stays on the device for as long as jobs use the same one.
    template <typename T>
    struct DeviceOrbit {
        void hold(const std::shared_ptr<const ReferenceOrbit>& wanted, const Launcher& launcher);

        std::shared_ptr<const ReferenceOrbit> source;
        std::array<DeviceBuffer, 5> arrays;
        ReferenceView<T> view{};
    };

    template <typename T>
    struct DeviceOrbits {
        DeviceOrbit<T> center;
        DeviceOrbit<T> zero;
    };

    // The same with the kind of frame that suits the job.
    template <typename Use>
    auto with_own_frame(Rect area, Pixels out, const Use& use) const;

    Job prepare(const Job& new_job, const LaunchSettings& launch) override;
    Pace pace(bool measure_again) override;
    Pace pace_for(const Job& whole, bool measure_again);
    [[nodiscard]] std::size_t orbit_bytes() const override;
    void queue(const Launch& launch, Pixels out) override;

    std::tuple<DeviceOrbits<float>, DeviceOrbits<double>> orbits_;
};

}  // namespace juliascope
