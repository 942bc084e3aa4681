// Whose measurements the classroom's charts show: this machine's, and any recordings.
#pragma once

#include "app/bench/recording.h"

namespace juliascope {

class Sources {
public:
    struct Entry {
        Recording recording;
        bool shown = false;
    };

    // For a machine with no GPU: the lessons then start with the program's own recording.
    void start_with_shipped() { shows_shipped_ = true; }

    // The program's own recording comes first. It is read when it is first asked for.
    std::vector<Entry>& entries();

    // Shows the recording, in place of any from the same file. The first to be added also hides the
    // program's own.
    void add(Recording recording);

    [[nodiscard]] std::vector<const Recording*> shown();
    // The scenes on which the shown recordings have a race.
    [[nodiscard]] std::vector<std::string> scenes();
    // `chosen_scene` if it is among scenes(), or else another of them. Empty if there are none.
    [[nodiscard]] std::string race_scene();

    bool live = true;  // This machine.
    std::string chosen_scene = "spiral";
    Precision compared = Precision::float32;  // In a race between machines.

private:
    bool shows_shipped_ = false;
    std::vector<Entry> entries_;
};

// A recording's race on that scene. A contender that was timed both ways comes with its shortcuts,
// or without.
std::vector<Measurement> recorded_race(const Recording& recording, const std::string& scene,
                                       bool shortcuts);

std::vector<Measurement> recorded_part(const Recording& recording, Part part);

// The last contender's time in double over its time in float, if it has both.
std::optional<double> double_over_float(const std::vector<Measurement>& race);

}  // namespace juliascope
