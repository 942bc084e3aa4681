// Runs the classroom's experiments on the current view, one at a time, in the background.
#pragma once

#include <map>

#include "app/gui/background/worker.h"
#include "app/gui/experiments/frame_timer.h"
#include "app/gui/session/controls.h"

namespace juliascope {

class ExperimentRunner {
public:
    struct Findings {
        std::vector<Measurement> rows;
        std::string problem;
        FrameRequest subject;  // What was on screen when the experiment began.
    };

    ExperimentRunner();

    static bool has_experiment(Lesson lesson) {
        return lesson == Lesson::race || lesson == Lesson::sweep || lesson == Lesson::costs;
    }

    // Runs the chosen lesson's experiment if it has no findings yet, and drops any other that is
    // under way. Frames can only be timed on the window's thread, so that happens here too.
    void update(const Controls& controls, const Viewport& viewport, const WindowDevices& devices,
                bool may_start);

    // The experiment then runs again.
    void forget(Lesson lesson);

    [[nodiscard]] Findings findings(Lesson lesson) const;
    [[nodiscard]] bool busy() const { return running_ != Lesson::none; }
    [[nodiscard]] bool timing_frames() const { return frame_timer_ != nullptr; }

private:
    struct Run {
        Shared<Findings> findings;
        std::optional<FrameTest> frame_test;  // Left by the worker for the window's thread.
    };

    void start(const Controls& controls, const Viewport& viewport, const WindowDevices& devices);
    void time_frames(Run& run);
    static void experiment(Run& run, Lesson lesson, const FrameRequest& subject, const Rig& rig);

    std::map<Lesson, std::shared_ptr<Run>> runs_;
    Lesson running_ = Lesson::none;
    std::unique_ptr<FrameTimer> frame_timer_;
    Worker worker_;
};

}  // namespace juliascope
