#include "app/gui/background/background_planner.h"

#include "render/base/error.h"
#include "render/dynamics/growth.h"
#include "render/plan/trace_rules.h"
#include "render/plan/two_floats.h"
#include "render/scene/view.h"

namespace juliascope {
namespace {

// The last job, moved to the request's view. Its limit, its origin of colours and its rules stay as
// they were.
Job moved_to(const Job& last, const FrameRequest& request) {
    const Job here = make_job(request.scene, request.size, last.precision, false);
    Job job = last;
    job.center = here.center;
    job.pixel = here.pixel;
    job.pixel_up = here.pixel_up;
    job.rules.span = here.rules.span;
    job.rules.span_up = here.rules.span_up;
    job.rules.up_over_right = here.rules.up_over_right;
    job.rules.span_exponent = here.rules.span_exponent;
    job.can_batch = here.can_batch;
    return job;
}

// A job in the last precision, if the span is within a factor of 4 of the planned one. Further in,
// that precision might show blocks.
std::optional<Job> shallow_stand_in(const Job& last, const FrameRequest& planned,
                                    const FrameRequest& request) {
    const double zoom = map_between(planned.scene.view, request.scene.view).zoom();
    return zoom < 4 && zoom > 0.25 ? std::optional(moved_to(last, request)) : std::nullopt;
}

}  // namespace

std::optional<Plan> BackgroundPlanner::plan(const FrameRequest& request, bool moving,
                                            bool with_float, double ms) {
    const bool busy = worker_.busy();
    if (std::optional<Plan> ready = collect(request, moving)) return ready;

    // During a zoom the view changes at every frame. If that cancelled each plan none would ever be
    // finished, so one that can serve as a stand-in is left to run.
    const bool chooses_for_old_view =
        asked_ != request && provisional() && last_->request == asked_;
    if (!busy || chooses_for_old_view || !asked_.same_set(request) ||
        !can_borrow(asked_.scene.view, request.scene.view, Precision::deep))
        ask(request, moving, with_float);
    worker_.wait(ms);
    return collect(request, moving);
}

// A provisional limit is the last one that was chosen for the same set, and follows the depth.
Scene BackgroundPlanner::with_provisional_limit(Scene scene) const {
    if (!scene.chooses_limit) return scene;
    const bool carries = last_chosen_ && same_set(*last_chosen_, scene);
    scene.fix_limit(std::max(scene.max_iter, carries ? last_chosen_->max_iter : 0));
    scene.auto_iter = true;
    return scene;
}

// A view at rest gets a provisional plan first too, as a stand-in while its limit is chosen.
void BackgroundPlanner::ask(const FrameRequest& request, bool moving, bool with_float) {
    asked_ = request;
    too_deep_.set(std::nullopt);
    std::vector<Scene> scenes;
    if (request.scene.chooses_limit && (moving || !last_ || last_->request != request))
        scenes.push_back(with_provisional_limit(request.scene));
    if (!request.scene.chooses_limit || !moving) scenes.push_back(request.scene);
    worker_.replace([this, request, scenes, with_float,
                     slow_in_double = slow_in_double_](const std::atomic<bool>& cancel) {
        for (const Scene& scene : scenes) {
            Plan plan;
            try {
                plan = planner_.plan(scene, request.size, request.settings.shortcuts, &cancel);
            } catch (const TooDeep& refusal) {
                if (!cancel) too_deep_.set(refusal.what());
                return;
            }
            const std::shared_ptr<const DeepPlan> for_float =
                with_float ? float_previews_.orbits_for(plan.job, scene, &cancel) : nullptr;
            if (slow_in_double) plan.job = in_two_floats_if_exact(plan.job, scene, &cancel);
            answer_.set(Answer{request, plan, for_float, scene != request.scene});
        }
    });
}

std::optional<Plan> BackgroundPlanner::collect(const FrameRequest& request, bool moving) {
    if (const auto cause = worker_.take_failure()) throw std::runtime_error(*cause);
    std::optional<std::string> refusal;
    too_deep_.change([&](std::optional<std::string>& waiting) { refusal.swap(waiting); });
    if (refusal) throw TooDeep(*refusal);
    std::optional<Answer> answer;
    answer_.change([&](std::optional<Answer>& waiting) { answer.swap(waiting); });
    if (!answer) return std::nullopt;
    last_ = answer;
    if (Scene scene = answer->request.scene; scene.chooses_limit && !answer->provisional) {
        const Job& job = answer->plan.job;
        // With a base of 0, iteration_limit() gives the part that the depth accounts for.
        scene.max_iter = 0;
        scene.auto_iter = true;
        const std::uint32_t for_depth =
            job.is_power ? iteration_limit(scene, job.lead_in) : iteration_limit(scene);
        scene.max_iter = job.max_iter - std::min(job.max_iter, for_depth);
        last_chosen_ = scene;
    }
    const bool serves = answer->request == request && (moving || !answer->provisional);
    return serves ? std::optional(answer->plan) : std::nullopt;
}

std::optional<Job> BackgroundPlanner::stand_in(const FrameRequest& request) const {
    // A costly step makes the choice of precision take longer than the picture does on a GPU.
    const bool has_same_set = last_ && last_->request.same_set(request);
    const bool is_power = perturbed_power(request.scene.formula) > 0;
    if (!is_power && !(has_same_set && last_->plan.job.deep)) {
        const Precision asked = request.scene.precision;
        const Precision last = last_ ? last_->plan.job.precision : Precision::float32;
        const Precision likely = asked == Precision::automatic ? last : asked;
        Job job = make_job(request.scene, request.size, arithmetic_of(likely),
                           request.settings.shortcuts);
        if (asked != job.precision && !pixels_are_distinct(job)) return std::nullopt;
        job.budget = job.max_iter = iteration_limit(with_provisional_limit(request.scene));
        add_trace_rules(job, request.scene);
        return job;
    }
    if (!has_same_set) return std::nullopt;
    const Job& last = last_->plan.job;
    if (!last.deep) return shallow_stand_in(last, last_->request, request);
    if (!can_borrow(last.deep->view, request.scene.view, last.precision)) return std::nullopt;
    Job job = moved_to(last, request);
    job.deep = borrow_plan(*last.deep, request.scene.view, request.size);
    if (!is_power) return job;
    job.lead_in = std::max(0.0, job.lead_in + job.deep->first_count - last.deep->first_count);
    job.budget = job.max_iter = iteration_limit(with_provisional_limit(request.scene), job.lead_in);
    return job;
}

std::optional<View> BackgroundPlanner::view_before(const FrameRequest& request) const {
    if (!last_ || !last_->request.same_set(request) ||
        last_->request.scene.view == request.scene.view)
        return std::nullopt;
    return last_->request.scene.view;
}

std::optional<Job> BackgroundPlanner::in_float(const Job& job, const FrameRequest& request) const {
    if (!last_ || !last_->orbits_for_float || !last_->request.same_set(request) ||
        !can_borrow(last_->orbits_for_float->view, request.scene.view, Precision::deep_float))
        return std::nullopt;
    return in_deep_float(job, *last_->orbits_for_float, request.scene.view);
}

void BackgroundPlanner::cancel() {
    worker_.cancel();
    asked_ = {};
}

}  // namespace juliascope
