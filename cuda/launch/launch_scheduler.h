// Cuts a job into launches, none of them long. An ordinary frame is one launch.
//
// The job is worked through in bands of rows. Orbits that a band's first launches have to give up
// on are listed, and resumed round after round until none is left. Few orbits last so long, so a
// band may have more pixels than a list has room for. If the list overflows, the band is done
// again in smaller parts. All that this knows of the GPU, its clock included, comes through a
// LaunchTarget.
#pragma once

#include "cuda/launch/launch_shape.h"
#include "render/compute/progress.h"

namespace juliascope {

struct Launch {
    enum class Kind {
        first,    // Starts the pixels of `area`. Some kernels list those that last.
        collect,  // Lists the pixels that were left unfinished by a kernel that knows no lists.
        resume,   // Takes some listed orbits further, and lists again those that last.
    };

    Kind kind;
    Rect area;
    std::uint32_t steps = 0;  // At most, for each orbit.
    unsigned first_orbit = 0;
    unsigned orbit_count = 0;
};

class LaunchTarget {
public:
    LaunchTarget() = default;
    LaunchTarget(const LaunchTarget&) = delete;
    LaunchTarget& operator=(const LaunchTarget&) = delete;
    virtual ~LaunchTarget() = default;

    // The fastest pace that has been measured so far.
    virtual Pace pace(bool measure_again) = 0;
    // Whether its first launches list what they leave unfinished. A perturbed job's always do.
    [[nodiscard]] virtual bool first_launch_lists() const { return false; }
    // The orbits that each of its two lists has memory for.
    [[nodiscard]] virtual std::size_t list_capacity() const = 0;

    // Runs the launch to its end, and returns its time in milliseconds.
    virtual double run(const Launch& launch, Pixels out) = 0;
    // An empty list for the next round, with room for that many orbits.
    virtual void open_next_list(std::size_t orbits) = 0;
    // Makes the next list the current one. Returns the number of orbits appended to it, including
    // any that were lost for lack of room.
    virtual unsigned swap_lists() = 0;
};

class LaunchScheduler {
public:
    explicit LaunchScheduler(LaunchTarget& device) : device_(device) {}

    void start(const Job& job);
    // Runs one launch. `out` is memory for the whole job. It may have moved since the last step,
    // but must hold what that step left.
    void step(Pixels out);

    [[nodiscard]] const Job& job() const { return job_; }
    [[nodiscard]] bool done() const { return band_.y >= job_.rows_to_compute(); }
    [[nodiscard]] FinishedRows rows() const { return finished_rows(job_, band_.y); }
    [[nodiscard]] int first_row() const { return band_.y; }  // Of the next launch...
    [[nodiscard]] int end_row() const { return band_.y + band_.size.height; }  // ...and its end.
    [[nodiscard]] Timing timing() const { return timing_; }

private:
    // Whether orbits are counted that stop when they repeat; see DirectLoop::is_caught().
    [[nodiscard]] bool stops_early() const;
    [[nodiscard]] std::size_t list_room() const;
    void begin_band(int top);
    void launch_piece(Pixels out);
    void collect(Pixels out);
    void resume(Pixels out);
    void open_first_list();
    void begin_first_round();
    void begin_round(unsigned orbits);
    void run(const Launch& launch, Pixels out);

    LaunchTarget& device_;
    Job job_;
    Pace pace_;
    Timing timing_;
    unsigned extra_launches_ = 0;    // Of all jobs so far, beyond the first of each.
    double band_pixels_ = HUGE_VAL;  // The largest band that should not overflow its list.

    Rect band_;
    std::size_t room_ = 0;      // For orbits, in the band's first list.
    bool first_lists_ = false;  // Whether the band's first launch lists orbits.
    Launch::Kind next_ = Launch::Kind::first;
    std::uint32_t first_steps_ = 0;
    std::uint32_t round_steps_ = 0;
    Size piece_;  // Of the band, for each of its first launches.
    int next_column_ = 0;
    int next_row_ = 0;
    unsigned orbit_count_ = 0;
    unsigned next_orbit_ = 0;
};

}  // namespace juliascope
