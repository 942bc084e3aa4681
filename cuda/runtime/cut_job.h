// A job as a series of launches, none of them long. An ordinary frame is a series of one.
//
// The job is worked through in bands of rows. The chosen kernel covers a band, in pieces if need
// be. If it could not be given the whole iteration budget, the band's unfinished orbits are then
// listed and resumed, round after round, until none is left.
#pragma once

#include <array>

#include "cuda/runtime/launcher.h"
#include "cuda/runtime/resume.h"

namespace juliascope {

class CutJob {
public:
    explicit CutJob(Launcher& launcher) : launcher_(launcher) {}

    void start(const Job& job, const LaunchSettings& launch);

    // Runs one launch to its end. `out` is device memory for the whole job. It may have moved since
    // the last step, but must hold what that step left.
    void step(Pixels out);

    [[nodiscard]] bool done() const { return band_.y >= job_.rows_to_compute(); }
    [[nodiscard]] FinishedRows rows() const { return finished_rows(job_, band_.y); }
    [[nodiscard]] Timing timing() const { return timing_; }

private:
    enum class Stage { first_launches, collect, resume };

    void begin_band(int top);
    void launch_piece(Pixels out);
    template <typename T>
    void collect(Pixels out);
    template <typename T>
    void resume(Pixels out);
    void begin_round();
    [[nodiscard]] OrbitList next_list() const;
    void run(const std::function<void()>& queue);

    Launcher& launcher_;
    Job job_;
    Job first_job_;  // With the budget of the first launches.
    PreparedKernel kernel_;
    Pace pace_;
    Timing timing_;

    Stage stage_ = Stage::first_launches;
    Rect band_;
    int piece_width_ = 0;
    int next_column_ = 0;

    std::array<DeviceBuffer, 2> lists_;  // This round's orbits, and the next round's.
    DeviceBuffer counter_;
    unsigned orbit_count_ = 0;
    unsigned next_orbit_ = 0;
};

}  // namespace juliascope
