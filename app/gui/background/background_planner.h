// Makes plans off the window's thread, since reference orbits can take seconds.
#pragma once

#include "app/gui/background/frame_request.h"
#include "app/gui/background/worker.h"
#include "render/plan/float_previews.h"
#include "render/plan/planner.h"

namespace juliascope {

class BackgroundPlanner {
public:
    explicit BackgroundPlanner(Wake wake) : worker_(std::move(wake)) {}

    // Gives the plan if it is ready within `ms`. Call it again until it is. Choosing an iteration
    // limit takes too long for a view that is `moving`, so such a view gets a provisional limit.
    // `with_float` also prepares the orbits for in_float(). Throws TooDeep, or std::runtime_error
    // if planning has failed in another way.
    std::optional<Plan> plan(const FrameRequest& request, bool moving, bool with_float, double ms);
    // Whether the last plan's limit is provisional.
    [[nodiscard]] bool provisional() const { return last_ && last_->provisional; }
    [[nodiscard]] std::string activity() const { return planner_.activity(); }
    // A job for previews in the meantime: from the last plan, if that is near enough, or in the
    // last precision for a shallow view of a formula other than zⁿ + c.
    [[nodiscard]] std::optional<Job> stand_in(const FrameRequest& request) const;
    // The last view of the request's set that could be planned. None if that is the request's own
    // view.
    [[nodiscard]] std::optional<View> view_before(const FrameRequest& request) const;
    // The request's job in deep-float, for previews, if the last plan found that to look the same.
    [[nodiscard]] std::optional<Job> in_float(const Job& job, const FrameRequest& request) const;
    void cancel();
    // For a device that is slow in double, later plans may be in deep-2float.
    void suit(bool slow_in_double) { slow_in_double_ = slow_in_double; }

private:
    struct Answer {
        FrameRequest request;
        Plan plan;
        std::shared_ptr<const DeepPlan> orbits_for_float;
        bool provisional = false;
    };

    [[nodiscard]] Scene with_provisional_limit(Scene scene) const;
    void ask(const FrameRequest& request, bool moving, bool with_float);
    std::optional<Plan> collect(const FrameRequest& request, bool moving);

    Planner planner_{Reuse::nearby};  // Only the worker uses these two.
    FloatPreviews float_previews_;
    bool slow_in_double_ = false;
    FrameRequest asked_;
    Shared<std::optional<Answer>> answer_;
    Shared<std::optional<std::string>> too_deep_;  // Why the worker's last view was refused.
    std::optional<Answer> last_;
    std::optional<Scene> last_chosen_;  // Its max_iter leaves out what the depth accounts for.
    Worker worker_;
};

}  // namespace juliascope
