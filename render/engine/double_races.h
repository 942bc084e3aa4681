// Whether the CPU should take a job in double from a GPU that is slow in double, as consumer cards
// are. The two race on a sample of the first large job of each kind. Either gives the same counts.
#pragma once

#include <mutex>

#include "render/compute/device.h"

namespace juliascope {

// A job in search of a device.
struct Offer {
    Job job;
    Channels channels;
    ComputeSettings settings;
    bool may_race = true;  // A race takes tens of milliseconds. If false, the last result holds.
};

// The results for one GPU. Any thread may use it.
class DoubleRaces {
public:
    // The workers of an export have `all_threads` between them.
    DoubleRaces(std::function<std::unique_ptr<Device>()> open_cpu, int all_threads)
        : open_cpu_(std::move(open_cpu)), all_threads_(all_threads) {}

    bool cpu_wins(const Offer& offer, Device& gpu);
    // The GPU has spent `ms` on the job. A race on a light job says little about a heavy one, so a
    // heavy one makes another race due.
    void note_time(const Offer& offer, double ms);

private:
    struct Result {
        std::shared_ptr<const Program> program;
        Precision precision;
        int threads;
        bool traced;
        bool cpu_won = false;
        bool due = true;
        double holds_up_to_ms = 0;
    };

    Result& result_for(const Offer& offer);

    std::function<std::unique_ptr<Device>()> open_cpu_;
    int all_threads_;
    std::mutex mutex_;
    std::vector<Result> results_;
};

}  // namespace juliascope
