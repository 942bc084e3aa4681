// Counts, traces or reduces a job on a GPU. It runs the launches that its LaunchScheduler decides
// on, and keeps the two lists of unfinished orbits: the one that is being resumed, and the next.
#pragma once

#include <array>

#include "cuda/launch/launch_scheduler.h"
#include "cuda/runtime/reference_copies.h"

namespace juliascope {

class LaunchSeries final : private LaunchTarget {
public:
    LaunchSeries(Observer observer, Launcher& launcher, ReferenceCopies& references)
        : observer_(observer), launcher_(launcher), references_(references) {}

    // Both give the scheduler, ready for its first step. The second is for tracing a job whose
    // counting has begun.
    LaunchScheduler& start(const Job& job, const LaunchSettings& launch);
    LaunchScheduler& start_after(const LaunchScheduler& counting, const LaunchSettings& launch);

    // Limits the two lists together to `bytes` from the next start() on, and frees any too large.
    void limit_lists_to(std::size_t bytes);
    void free_lists() { lists_ = {}; }

    // How long the job would take as one launch if no pixel escaped.
    double worst_case_ms(const Job& job, const LaunchSettings& launch);
    // Queues the job that was started as one launch, however long. It is for the benchmark.
    // The job's budget must not be above most_work.
    void queue_uncut(Pixels out);

private:
    // Whether a kernel of the ladder in table.inc runs the job, in the launch shape the user chose.
    [[nodiscard]] bool uses_the_ladder(const Job& job) const {
        return observer_ == Observer::counter && job.method() == Method::direct;
    }
    Pace estimated_pace(const Job& job, bool measure_again);
    void queue(const Launch& launch, Pixels out);

    Pace pace(bool measure_again) override;
    [[nodiscard]] bool first_launch_lists() const override {
        return observer_ != Observer::counter;
    }
    [[nodiscard]] std::size_t list_capacity() const override {
        return bytes_each_ / kernel_.loop.orbit_bytes;
    }
    double run(const Launch& launch, Pixels out) override;
    void open_next_list(std::size_t orbits) override;
    unsigned swap_lists() override;

    Observer observer_;
    Launcher& launcher_;
    ReferenceCopies& references_;
    LaunchScheduler scheduler_{*this};
    PreparedKernel kernel_;
    bool one_launch_will_do_ = false;

    std::array<DeviceBuffer, 2> lists_;
    std::size_t bytes_each_ = SIZE_MAX;
    unsigned next_room_ = 0;
    DeviceBuffer counter_;
};

}  // namespace juliascope
