// Runs the launches that a LaunchScheduler decides on, and keeps its two lists of orbits in device
// memory.
#pragma once

#include <array>

#include "cuda/launch/launch_scheduler.h"
#include "cuda/runtime/launcher.h"
#include "cuda/runtime/resume.h"

namespace juliascope {

class LaunchSeries : private LaunchTarget {
public:
    explicit LaunchSeries(Launcher& launcher_to_use) : launcher(launcher_to_use) {}

    // Gives the job, ready for its first step.
    LaunchScheduler& start(const Job& new_job, const LaunchSettings& launch);

    // For its two lists together, from the next start() on. It frees them if they are larger.
    void limit_lists_to(std::size_t bytes);
    void free_lists() { lists_ = {}; }

    // How long the job would take as one launch if no pixel escaped.
    virtual double worst_case_ms(const Job& whole, const LaunchSettings& launch) = 0;
    // Queues the job that was started as one launch, however long. It is for the benchmark.
    void queue_uncut(Pixels out);

protected:
    // Readies the kernel, and gives the job as that kernel does it.
    virtual Job prepare(const Job& new_job, const LaunchSettings& launch) = 0;
    [[nodiscard]] virtual std::size_t orbit_bytes() const = 0;
    virtual void queue(const Launch& launch, Pixels out) = 0;

    [[nodiscard]] const Job& job() const { return cut_.job(); }
    [[nodiscard]] const void* orbits_of(const Launch& launch) const;
    [[nodiscard]] OrbitList next_list() const;

    Launcher& launcher;

private:
    [[nodiscard]] std::size_t list_capacity() const final { return bytes_each_ / orbit_bytes(); }
    double run(const Launch& launch, Pixels out) final;
    void open_next_list(std::size_t orbits) final;
    unsigned turn_lists() final;

    LaunchScheduler cut_{*this};
    std::array<DeviceBuffer, 2> lists_;
    std::size_t bytes_each_ = SIZE_MAX;
    unsigned next_room_ = 0;
    DeviceBuffer counter_;
};

}  // namespace juliascope
