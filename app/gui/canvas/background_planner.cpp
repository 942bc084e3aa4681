#include "app/gui/canvas/background_planner.h"

#include "app/gui/window.h"
#include "render/core/error.h"
#include "render/core/view.h"

namespace juliascope {

BackgroundPlanner::BackgroundPlanner() : worker_(Window::wake) {}

std::optional<Plan> BackgroundPlanner::plan(const FrameRequest& request, double ms) {
    const bool busy = worker_.busy();
    if (std::optional<Plan> ready = collect(request)) return ready;

    // During a zoom the view changes at every frame. If that cancelled each plan none would ever be
    // finished, so one that can serve as a stand-in is left to run.
    if (!busy || !asked_.same_set(request) || !can_borrow(asked_.scene.view, request.scene.view)) {
        asked_ = request;
        worker_.replace([this, request](const std::atomic<bool>& cancel) {
            try {
                answer_.set(Answer{
                    request,
                    planner_.plan(request.scene, request.size, request.settings.shortcuts, &cancel),
                    {}});
            } catch (const Cancelled&) {
                return;
            } catch (const std::exception&) {
                answer_.set(Answer{request, {}, std::current_exception()});
            }
        });
    }
    worker_.wait(ms);
    return collect(request);
}

std::optional<Plan> BackgroundPlanner::collect(const FrameRequest& request) {
    std::optional<Answer> answer;
    answer_.change([&](std::optional<Answer>& waiting) { answer.swap(waiting); });
    if (!answer) return std::nullopt;
    if (answer->failure) std::rethrow_exception(answer->failure);
    if (answer->plan.job.deep) last_deep_ = answer;
    return answer->request == request ? std::optional(answer->plan) : std::nullopt;
}

std::optional<Job> BackgroundPlanner::stand_in(const FrameRequest& request) const {
    if (!last_deep_ || !last_deep_->request.same_set(request)) return std::nullopt;
    Job job = last_deep_->plan.job;
    if (!can_borrow(job.deep->view, request.scene.view)) return std::nullopt;
    const double first_count = job.deep->first_count;
    job.deep = borrow_plan(*job.deep, request.scene.view, request.size);
    job.lead_in = std::max(0.0, job.lead_in + job.deep->first_count - first_count);
    job.budget = job.max_iter = iteration_limit(request.scene, job.lead_in);
    return job;
}

void BackgroundPlanner::cancel() {
    worker_.cancel();
    asked_ = {};
}

}  // namespace juliascope
