// One stream of one device, with all that it needs to work on a job in any precision.
#pragma once

#include "cuda/runtime/cut_job.h"
#include "cuda/runtime/deep_job.h"

namespace juliascope {

class Workbench {
public:
    explicit Workbench(int device) : launcher(device), cut_(launcher), deep_(launcher) {}

    LaunchSeries& series_for(const Job& job) {
        return job.precision == Precision::deep ? static_cast<LaunchSeries&>(deep_) : cut_;
    }

    // `counts` is device memory.
    Histogram histogram(const Job& job, const std::uint32_t* counts);

    Launcher launcher;

private:
    CutJob cut_;
    DeepJob deep_;
    DeviceBuffer bins_;
};

}  // namespace juliascope
