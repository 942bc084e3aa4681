// Runs the classroom's experiments, one at a time, in the background.
#pragma once

#include <map>

#include "app/gui/background/worker.h"
#include "app/gui/controls/controls.h"
#include "app/gui/experiments/frame_timer.h"
#include "app/gui/lab/race_entry.h"

namespace juliascope {

class ExperimentRunner {
public:
    struct Findings {
        std::string machine;
        std::vector<Measurement> rows;
        std::vector<Measurement> entrant_rows;
        std::string problem;
        std::optional<Scene> view;  // What was on screen, if the experiment was on that.
    };

    struct Conditions {
        // If it is not empty, the experiments are those of `bench`, and the race is on this scene.
        std::string bench_scene;
        Entrant entrant;
        bool may_start = false;
    };

    ExperimentRunner();

    static bool has_experiment(Lesson lesson) {
        return lesson != Lesson::none && lesson != Lesson::precision &&
               lesson != Lesson::divergence;
    }

    // Runs that lesson's experiment if it has no findings yet, and drops any other that is under
    // way. Frames can only be timed on the window's thread, so that happens here too.
    void update(Lesson lesson, const Controls& controls, const Viewport& viewport,
                const WindowDevices& devices, const Conditions& conditions);

    // The experiment then runs again.
    void forget(Lesson lesson);

    [[nodiscard]] Findings findings(Lesson lesson) const;
    [[nodiscard]] bool busy() const { return running_ != Lesson::none; }
    [[nodiscard]] bool timing_frames() const { return frame_timer_ != nullptr; }

private:
    struct Run {
        Shared<Findings> findings;
        std::string bench_scene;
        Entrant entrant;
        // These two are left by the worker for the window's thread.
        std::optional<BenchScene> raced;
        std::optional<FrameTest> frame_test;
    };

    void start(const Controls& controls, const Viewport& viewport, const WindowDevices& devices,
               const std::string& bench_scene);
    void enter(const std::shared_ptr<Run>& run, const Entrant& entrant, int device);
    void time_frames(Run& run);
    static void experiment(Run& run, Lesson lesson, BenchScene scene, const Rig& rig);

    std::map<Lesson, std::shared_ptr<Run>> runs_;
    Lesson running_ = Lesson::none;
    std::unique_ptr<FrameTimer> frame_timer_;
    Worker worker_;
};

}  // namespace juliascope
