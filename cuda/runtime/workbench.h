// One stream of one device, with all that it needs to work on a job in any precision.
#pragma once

#include "cuda/runtime/deep_job.h"
#include "cuda/runtime/direct_job.h"

namespace juliascope {

class Workbench {
public:
    explicit Workbench(int device) : launcher(device), direct_(launcher), deep_(launcher) {}

    LaunchSeries& series_for(const Job& job) {
        return job.precision == Precision::deep ? static_cast<LaunchSeries&>(deep_) : direct_;
    }

    // `counts` is device memory.
    Histogram histogram(const Job& job, const std::uint32_t* counts);

    Launcher launcher;

private:
    DirectJob direct_;
    DeepJob deep_;
    DeviceBuffer bins_;
};

}  // namespace juliascope
