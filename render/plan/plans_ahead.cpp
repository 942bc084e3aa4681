#include "render/plan/plans_ahead.h"

#include <algorithm>

namespace juliascope {

std::list<PlansAhead::Expected>::iterator PlansAhead::find(const Scene& scene, Size image) {
    return std::ranges::find_if(
        expected_, [&](const Expected& one) { return one.image == image && one.scene == scene; });
}

void PlansAhead::expect(const Scene& scene, Size image, bool shortcuts,
                        const std::atomic<bool>* cancel) {
    constexpr std::size_t most_kept = 12;
    if (find(scene, image) != expected_.end()) return;
    if (expected_.size() == most_kept) expected_.pop_front();
    const auto plan = [=, this] {
        const std::scoped_lock lock(planning_);
        return planner_.plan(scene, image, shortcuts, cancel);
    };
    expected_.push_back({scene, image, std::async(std::launch::async, plan)});
}

std::optional<Plan> PlansAhead::take(const Scene& scene, Size image) {
    const auto found = find(scene, image);
    if (found == expected_.end()) return std::nullopt;
    std::future<Plan> plan = std::move(found->plan);
    expected_.erase(found);
    return plan.get();
}

}  // namespace juliascope
