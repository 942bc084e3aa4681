// Makes plans off the window's thread, since reference orbits can take seconds.
#pragma once

#include "app/gui/background/frame_request.h"
#include "app/gui/background/worker.h"
#include "render/plan/planner.h"

namespace juliascope {

class BackgroundPlanner {
public:
    explicit BackgroundPlanner(Wake wake) : worker_(std::move(wake)) {}

    // Gives the plan if it is ready within `ms`. Call it again until it is. Throws
    // std::runtime_error if planning has failed.
    std::optional<Plan> plan(const FrameRequest& request, double ms);
    // A job for previews in the meantime: from the last reference orbits, if those are near enough,
    // or in the last precision for a formula that has none.
    [[nodiscard]] std::optional<Job> stand_in(const FrameRequest& request) const;
    void cancel();

private:
    struct Answer {
        FrameRequest request;
        Plan plan;
    };

    std::optional<Plan> collect(const FrameRequest& request);

    Planner planner_;  // Only the worker uses it.
    FrameRequest asked_;
    Shared<std::optional<Answer>> answer_;
    Precision last_precision_ = Precision::float32;
    std::optional<Answer> last_deep_;
    Worker worker_;
};

}  // namespace juliascope
