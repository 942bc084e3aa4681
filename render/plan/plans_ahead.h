// Plans scenes on another thread before they are needed, so that a GPU need not wait for that.
#pragma once

#include <future>
#include <list>
#include <mutex>

#include "render/plan/planner.h"

namespace juliascope {

// A plan is the same as any Planner would give, so a wrong guess costs only time.
class PlansAhead {
public:
    // Starts to plan the scene. Of the plans that nobody has taken, only the last few are kept.
    void expect(const Scene& scene, Size image, bool shortcuts, const std::atomic<bool>* cancel);
    // Waits for the plan, if it was expected. Throws what Planner::plan() did.
    std::optional<Plan> take(const Scene& scene, Size image);

private:
    struct Expected {
        Scene scene;
        Size image;
        std::future<Plan> plan;
    };

    std::list<Expected>::iterator find(const Scene& scene, Size image);

    std::mutex planning_;
    Planner planner_;
    std::list<Expected> expected_;  // The last member, since its destructor waits for the threads.
};

}  // namespace juliascope
