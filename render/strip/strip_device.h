// The one device that holds a strip's bands and plates.
#pragma once

#include <utility>

#include "render/engine/engine_worker.h"

namespace juliascope {

// The work has gone to another device, so all that the last one holds is of no use.
struct DeviceChanged : std::exception {};

class StripDevice {
public:
    explicit StripDevice(EngineWorker& its_worker) : worker(its_worker) {}

    // As EngineWorker::on_best_device(). Throws DeviceChanged.
    void run(const Job& job, Channels channels, const EngineWorker::DeviceWork& work) {
        worker.on_best_device(
            offered(job), channels,
            [&](Device& device, const ComputeSettings& settings, Progress& progress) {
                const std::optional<int> now = worker.device().link()->gpu;
                if (!worker.device().declined().empty() && !declined_) declined_ = job;
                if (std::exchange(gpu_, now) != now) throw DeviceChanged();
                return work(device, settings, progress);
            });
    }

    [[nodiscard]] std::optional<int> gpu() const { return gpu_; }
    // The job to offer in place of `job`, for work that must go to this device.
    [[nodiscard]] Job offered(const Job& job) const { return declined_.value_or(job); }
    // Throws DeviceChanged if work would now go elsewhere.
    void check(const Job& job) {
        run(job, counts_only, [](Device&, const ComputeSettings&, Progress&) { return Timing{}; });
    }

    EngineWorker& worker;

private:
    std::optional<int> gpu_;  // None for the CPU.
    // The first job that a GPU declined. It is offered in place of every later job, so that all the
    // work goes to the same device.
    std::optional<Job> declined_;
};

}  // namespace juliascope
