// A job as a series of launches, none of them long. An ordinary frame is a series of one.
//
// The job is worked through in bands of rows. Orbits that a band's first launch has to give up on
// are listed in device memory, and resumed round after round until none is left.
#pragma once

#include <array>

#include "cuda/runtime/launcher.h"
#include "cuda/runtime/resume.h"

namespace juliascope {

class LaunchSeries {
public:
    explicit LaunchSeries(Launcher& launcher_to_use) : launcher(launcher_to_use) {}
    LaunchSeries(const LaunchSeries&) = delete;
    LaunchSeries& operator=(const LaunchSeries&) = delete;
    virtual ~LaunchSeries() = default;

    virtual void start(const Job& new_job, const LaunchSettings& launch) = 0;
    // Runs one launch to its end. `out` is device memory for the whole job. It may have moved since
    // the last step, but must hold what that step left.
    virtual void step(Pixels out) = 0;

    // How long the job would take as one launch if no pixel escaped.
    virtual double worst_case_ms(const Job& whole, const LaunchSettings& launch) = 0;
    // Runs the job as one launch, however long, and returns its time.
    virtual double run_uncut(const Job& whole, const LaunchSettings& launch, Pixels out) = 0;

    [[nodiscard]] bool done() const { return band.y >= job.rows_to_compute(); }
    [[nodiscard]] FinishedRows rows() const { return finished_rows(job, band.y); }
    [[nodiscard]] Timing timing() const { return total; }

protected:
    // Bounds the memory of the two lists: at most 80 MiB each.
    static constexpr int max_listed_pixels = 1 << 21;

    void run(const std::function<void()>& queue);
    // An empty list for the next round, with that much room.
    OrbitList open_next_list(std::size_t bytes);
    // Makes that list the current one, and returns its length.
    unsigned turn_lists();
    [[nodiscard]] const void* current_list() const { return lists_[0].get(); }

    Launcher& launcher;
    Job job;
    Rect band;
    Timing total;

private:
    std::array<DeviceBuffer, 2> lists_;
    DeviceBuffer counter_;
};

}  // namespace juliascope
