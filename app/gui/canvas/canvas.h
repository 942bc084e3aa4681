// The picture on screen. It is told what to show, and works towards that a slice of time at a time:
// coarse first if the frame may be slow, and in the end exact.
#pragma once

#include <deque>

#include "app/gui/canvas/engine.h"
#include "render/cpu/precision.h"
#include "render/gl/painter.h"

namespace juliascope {

// All that the counts, and the time they take, depend on.
struct FrameRequest {
    Scene scene;
    ComputeSettings settings;
    Size size;

    FrameRequest() = default;
    FrameRequest(Scene scene_to_show, ComputeSettings how, Size pixels);
    bool operator==(const FrameRequest&) const = default;
};

class Canvas {
public:
    explicit Canvas(Engine& engine) : engine_(engine) {}

    // Starts afresh if the request has changed, which cancels the old one. Then works for about
    // `ms`. With `previews_only` it holds back the exact pass. Returns whether the picture changed.
    bool show(const FrameRequest& request, double ms, bool previews_only = false);

    // Stops work. The next show() starts afresh.
    void stop();

    void draw(const GlPainter& painter, const Placement& placement) const;

    [[nodiscard]] bool working() const { return !passes_.empty(); }

    // Whether the picture is the exact result of the last request.
    [[nodiscard]] bool exact() const { return exact_; }

    // How far the exact pass has come, from 0 to 1.
    [[nodiscard]] double progress() const;

    [[nodiscard]] const FrameRequest& request() const { return request_; }
    [[nodiscard]] const PrecisionChoice& precision() const { return precision_; }

    // These three are about the last exact picture.
    [[nodiscard]] const CountLayer& result() const { return result_; }
    [[nodiscard]] const Timing& timing() const { return timing_; }
    [[nodiscard]] int result_number() const { return result_number_; }

private:
    void plan();
    bool work(double ms, bool previews_only);
    void finish_pass();

    Engine& engine_;
    int generation_ = -1;
    std::unique_ptr<FrameSource> source_;

    FrameRequest request_;
    PrecisionChoice precision_;
    std::deque<Job> passes_;  // Still to do; the last is the exact one.
    bool pass_started_ = false;
    bool exact_ = false;

    CountLayer result_;
    CountLayer preview_;
    CountLayer working_;
    Timing timing_;
    int result_number_ = 0;
};

}  // namespace juliascope
