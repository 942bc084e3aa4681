// The picture on screen. It is told what to show, and works towards that a slice of time at a time:
// coarse first if the frame may be slow, and in the end exact. Until then the last picture is
// drawn moved and scaled, so motion stays fluid however slow the computing is.
#pragma once

#include <deque>

#include "app/gui/background/background_planner.h"
#include "app/gui/viewport/engine.h"
#include "render/base/stopwatch.h"
#include "render/gl/painter.h"

namespace juliascope {

class Viewport {
public:
    explicit Viewport(Engine& engine);

    // Starts afresh if the request has changed, which cancels the old one. Then works for about
    // `ms`. With `previews_only` it holds back the exact pass. Returns whether the picture changed.
    // Throws std::runtime_error if the request fails for another cause than the GPU.
    bool show(const FrameRequest& request, double ms, bool previews_only = false);
    // Stops work. The next show() starts afresh.
    void stop();

    void colour(GlPainter& painter, const Colouring& colouring) const;
    void draw(GlPainter& painter, const Placement& placement, const Colouring& colouring) const;

    [[nodiscard]] bool planning() const { return planning_; }
    [[nodiscard]] bool working() const { return planning_ || behind_ || !passes_.empty(); }
    // Whether the work goes on only while the frame loop does.
    [[nodiscard]] bool wants_frames() const;
    // Whether the picture is the exact result of the last request.
    [[nodiscard]] bool exact() const { return exact_ && !behind_; }
    // How far the exact pass has come, from 0 to 1.
    [[nodiscard]] double progress() const;

    [[nodiscard]] const FrameRequest& request() const { return request_; }
    [[nodiscard]] Precision precision() const { return plan_.job.precision; }
    [[nodiscard]] const std::string& warning() const { return plan_.warning; }

    // These three are about the last exact picture.
    [[nodiscard]] const CountLayer& result() const { return result_; }
    [[nodiscard]] const Timing& timing() const { return timing_; }
    [[nodiscard]] int result_number() const { return result_number_; }

    // The last pass that was finished and shown, exact or not.
    [[nodiscard]] const CountLayer& newest() const { return preview_.empty() ? result_ : preview_; }
    // Others may use it while the picture is exact.
    [[nodiscard]] FrameSource& source() const { return *source_; }

private:
    [[nodiscard]] bool worth_finishing(const FrameRequest& next) const;
    void drop_passes();
    void plan(double ms);
    void queue_passes(const Job& job);
    bool work(double ms, bool previews_only);
    void finish_pass();

    Engine& engine_;
    int generation_ = -1;
    std::unique_ptr<FrameSource> source_;
    BackgroundPlanner planner_;

    FrameRequest request_;
    Stopwatch request_age_;
    bool behind_ = false;  // A newer request is waiting for this one.
    bool planning_ = false;
    bool tried_stand_in_ = false;
    Plan plan_;
    std::deque<Job> passes_;  // Still to do. The last is the exact one, once there is a plan.
    bool pass_started_ = false;
    double estimate_ms_ = 0;  // For all the pixels, going by the coarse pass.
    bool exact_ = false;

    CountLayer backdrop_;  // A coarse pass that only fills what the other layers leave bare.
    CountLayer result_;
    CountLayer preview_;
    CountLayer working_;
    Histogram histogram_{};
    Timing timing_;
    int result_number_ = 0;
};

}  // namespace juliascope
