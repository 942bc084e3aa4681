// The picture on screen. It is told what to show, and works towards that a slice of time at a time:
// previews first if the frame may be slow, and in the end exact. Until then earlier pictures are
// drawn moved and scaled, so motion stays fluid however slow the computing is.
#pragma once

#include <utility>

#include "app/gui/background/background_planner.h"
#include "app/gui/viewport/kept_layers.h"
#include "app/gui/viewport/running_pass.h"
#include "app/gui/viewport/sketcher.h"
#include "render/compute/layer.h"
#include "render/engine/device_chain.h"

namespace juliascope {

// Thrown when a view is too deep to be drawn, but an earlier view of the same set was not.
struct ZoomStopped : std::runtime_error {
    ZoomStopped(const char* cause, View view)
        : std::runtime_error(cause), last_view(std::make_shared<View>(std::move(view))) {}

    std::shared_ptr<const View> last_view;
};

// All that a viewport needs from outside. It knows nothing of OpenGL, CUDA or the real time.
struct ViewportHost {
    DeviceChain& chain;
    Allocator screen_memory;  // For what is to be drawn.
    Wake wake;
    std::function<double()> now_ms;
};

class Viewport {
public:
    explicit Viewport(ViewportHost host);

    // Starts afresh if the request has changed, which cancels the old one. Then works for about
    // `ms`. With `previews_only` it holds back the exact pass. Returns whether the picture changed.
    // Throws std::runtime_error if the request fails for another cause than the device.
    bool show(FrameRequest request, double ms, bool previews_only = false);
    // Stops work. The next show() starts afresh.
    void stop();
    // For a scene that is refused. Otherwise an earlier picture would stand for it.
    void blank() { kept_.forget(); }

    // What to draw for that view, from the bottom up.
    [[nodiscard]] std::vector<const Layer*> layers(const View& view, Size screen) const;
    [[nodiscard]] const Job& newest_job() const {
        return newest().empty() && running_ ? running_->pass().job : newest().job;
    }
    // Brings histogram() up to date with the newest layer. Only one colouring needs that.
    void tally();
    [[nodiscard]] const Histogram& histogram() const { return histogram_; }

    [[nodiscard]] bool planning() const { return planning_; }
    // What the planning is busy with, in words for the user, if that may take long.
    [[nodiscard]] std::string activity() const { return planning_ ? planner_.activity() : ""; }
    [[nodiscard]] bool compiling() const { return compiling_; }
    [[nodiscard]] bool working() const { return planning_ || behind_ || (job_ && !exact_); }
    // Whether the work goes on only while the frame loop does.
    [[nodiscard]] bool wants_frames() const;
    // Whether the picture is the exact result of the last request.
    [[nodiscard]] bool exact() const { return exact_ && !behind_; }
    // How far the exact pass has come, from 0 to 1.
    [[nodiscard]] double progress() const;

    [[nodiscard]] const FrameRequest& request() const { return request_; }
    [[nodiscard]] Precision precision() const { return plan_.job.precision; }
    [[nodiscard]] const Warnings& warnings() const { return plan_.warnings; }

    // These four are about the last exact picture.
    [[nodiscard]] const Layer& result() const { return kept_.result(); }
    [[nodiscard]] const Timing& timing() const { return timing_; }
    // Why the GPU left it to the CPU, if it did.
    [[nodiscard]] const std::string& declined() const { return declined_; }
    [[nodiscard]] int result_number() const { return result_number_; }

    // The last pass that was finished and shown, exact or not.
    [[nodiscard]] const Layer& newest() const { return kept_.newest(); }
    // Others may use the device while the picture is exact.
    [[nodiscard]] ChainedDevice& device() { return device_; }
    [[nodiscard]] bool works_unattended() const {
        return device_.get() == nullptr || device_.get()->pacing().works_unattended();
    }
    [[nodiscard]] const ViewportHost& host() const { return host_; }

private:
    [[nodiscard]] bool worth_finishing(const FrameRequest& next) const;
    bool follow(const FrameRequest& request);
    void choose_limit_at_rest();
    void drop_pass();
    void plan(double ms);
    bool work(double ms, bool previews_only);
    bool start_pass(bool previews_only);
    void finish_pass();
    bool sketch();
    void keep(Layer& preview);

    ViewportHost host_;
    BackgroundPlanner planner_;
    ViewMotion motion_;
    PassChooser chooser_;

    FrameRequest request_;
    bool behind_ = false;  // A newer request is waiting for this one.
    bool planning_ = false;
    Plan plan_;
    bool provisional_ = false;  // The plan's iteration limit serves only while the view moves.
    std::optional<Job> job_;    // The plan's job, or a stand-in until there is a plan.
    std::optional<RunningPass> running_;
    bool compiling_ = false;  // The next pass waits for its kernel.
    bool exact_ = false;

    KeptLayers kept_{host_.screen_memory};
    Layer next_result_{host_.screen_memory};
    Sketcher sketcher_{host_.screen_memory, host_.wake};
    Histogram histogram_{};
    bool tallied_ = false;
    Timing timing_;
    std::string declined_;
    int result_number_ = 0;
    ChainedDevice device_;
};

}  // namespace juliascope
