#include "app/gui/background/background_planner.h"

#include "render/plan/trace_rules.h"
#include "render/scene/view.h"

namespace juliascope {

std::optional<Plan> BackgroundPlanner::plan(const FrameRequest& request, double ms) {
    const bool busy = worker_.busy();
    if (std::optional<Plan> ready = collect(request)) return ready;

    // During a zoom the view changes at every frame. If that cancelled each plan none would ever be
    // finished, so one that can serve as a stand-in is left to run.
    if (!busy || !asked_.same_set(request) ||
        !can_borrow(asked_.scene.view, request.scene.view, Precision::deep)) {
        asked_ = request;
        worker_.replace([this, request](const std::atomic<bool>& cancel) {
            answer_.set(Answer{request, planner_.plan(request.scene, request.size,
                                                      request.settings.shortcuts, &cancel)});
        });
    }
    worker_.wait(ms);
    return collect(request);
}

std::optional<Plan> BackgroundPlanner::collect(const FrameRequest& request) {
    if (const auto cause = worker_.take_failure()) throw std::runtime_error(*cause);
    std::optional<Answer> answer;
    answer_.change([&](std::optional<Answer>& waiting) { answer.swap(waiting); });
    if (!answer) return std::nullopt;
    last_precision_ = answer->plan.job.precision;
    if (answer->plan.job.deep) last_deep_ = answer;
    return answer->request == request ? std::optional(answer->plan) : std::nullopt;
}

std::optional<Job> BackgroundPlanner::stand_in(const FrameRequest& request) const {
    // A costly step makes the choice of precision take longer than the picture does on a GPU.
    if (traits_of(request.scene.formula).perturbed_power == 0) {
        const Precision asked = request.scene.precision;
        const Precision likely = asked == Precision::automatic ? last_precision_ : asked;
        Job job = make_job(request.scene, request.size, arithmetic_of(likely),
                           request.settings.shortcuts);
        job.budget = job.max_iter = iteration_limit(request.scene);
        add_trace_rules(job, request.scene);
        return job;
    }
    if (!last_deep_ || !last_deep_->request.same_set(request)) return std::nullopt;
    Job job = last_deep_->plan.job;
    if (!can_borrow(job.deep->view, request.scene.view, job.precision)) return std::nullopt;
    const double first_count = job.deep->first_count;
    job.deep = borrow_plan(*job.deep, request.scene.view, request.size, job.precision);
    job.lead_in = std::max(0.0, job.lead_in + job.deep->first_count - first_count);
    job.budget = job.max_iter = iteration_limit(request.scene, job.lead_in);
    return job;
}

void BackgroundPlanner::cancel() {
    worker_.cancel();
    asked_ = {};
}

}  // namespace juliascope
