#include "render/deep/deep_planner.h"

#include <fmt/format.h>

#include "render/base/error.h"
#include "render/base/text.h"
#include "render/base/time_left.h"
#include "render/deep/center_orbit.h"
#include "render/dynamics/traits.h"
#include "render/scene/view.h"

namespace juliascope {
namespace {

// An orbit is first looked at after this many steps, to see whether its view has stopped growing.
constexpr std::uint32_t steps_to_first_look = 1 << 20;

// Orbits that took less work than this, which is some 50 ms, are simply computed again.
constexpr double work_worth_keeping = 1 << 26;
// A nearby view is at most this many times smaller or further away, and loses as many bits.
constexpr double most_nearby_zoom = 1 << 10;

}  // namespace

std::shared_ptr<const DeepPlan> DeepPlanner::plan(const Scene& scene, Size image,
                                                  const std::atomic<bool>* cancel) {
    std::shared_ptr<DeepPlan> plan;
    if (perturbed_power(scene.formula) == 0) {
        plan = std::make_shared<DeepPlan>();
        plan->typed = typed_.references_for(scene, cancel);
        plan->view = scene.view;
        plan->c_varies = scene.formula.plane == Plane::parameter;
        plan->growth = plan->typed->growth;
        plan->aim(scene.view, image);
        return plan;
    }
    if (has_orbits_near(scene)) {
        plan = std::make_shared<DeepPlan>(*last_);
    } else {
        plan = std::make_shared<DeepPlan>();
        plan->view = scene.view;
        plan->c_varies = scene.formula.plane == Plane::parameter;
        plan->starts_at_c = plan->c_varies && starts_at_c(scene.formula);
        plan->center = orbit_for(OrbitRequest::of_center(scene), center_, cancel);
        plan->zero = plan->c_varies
                         ? plan->center
                         : orbit_for(OrbitRequest::of_zero(scene, *plan->center), zero_, cancel);
    }
    plan->aim(scene.view, image);
    const bool has_growth =
        last_ && last_view_ == scene.view &&
        (scene.auto_iter ? max_iteration_limit : scene.max_iter) > last_->growth.steps;
    plan->growth = has_growth ? last_->growth : growth_of(*plan, scene, cancel);
    last_ = plan;
    last_view_ = scene.view;
    return plan;
}

bool DeepPlanner::has_orbits_near(const Scene& scene) const {
    if (reuse_ != Reuse::nearby || !last_ || last_->view.shear != scene.view.shear ||
        last_->center->summary.work + last_->zero->summary.work < work_worth_keeping)
        return false;
    const Scene& before = center_.request.scene;
    const Scene now = OrbitRequest::of_center(scene).scene;
    const ViewMap map = map_between(last_->view, scene.view);
    const double loss = map.zoom() + map.distance();
    // A cut orbit, or a centre's orbit that ended on a cycle, is right only because its own view
    // lies inside the set. So it cannot serve another view.
    const auto serves = [&](const ReferenceOrbit& orbit) {
        if (orbit.summary.lost_bits + std::log2(loss) > most_lost_bits) return false;
        const OrbitEnding ending = orbit.summary.ending;
        return ending == OrbitEnding::limit
                   ? !scene.auto_iter && scene.max_iter <= orbit.summary.steps
                   : ending != OrbitEnding::cut &&
                         (ending != OrbitEnding::cycle || &orbit != &*last_->center);
    };
    return now.formula == before.formula && now.c == before.c &&
           now.escape_radius == before.escape_radius && loss < most_nearby_zoom &&
           map.zoom() > 1 / most_nearby_zoom && serves(*last_->center) && serves(*last_->zero);
}

// NOLINTBEGIN(misc-no-recursion): a centre's orbit may need the orbit of 0, which needs no other.
std::shared_ptr<const ReferenceOrbit> DeepPlanner::orbit_for(const OrbitRequest& request,
                                                             Kept& kept,
                                                             const std::atomic<bool>* cancel) {
    if (kept.orbit && request.is_met_by(*kept.orbit, kept.request)) return kept.orbit;
    // The old orbit goes first, to make room.
    kept = {};
    last_.reset();
    progress_.elapsed_ms = 0;
    try {
        kept = {request, build(request, cancel)};
    } catch (const std::exception&) {
        progress_.steps = 0;
        throw;
    }
    progress_.steps = 0;
    return kept.orbit;
}

std::shared_ptr<const ReferenceOrbit> DeepPlanner::build(const OrbitRequest& request,
                                                         const std::atomic<bool>* cancel) {
    OrbitBuilder builder(request, most_steps_);
    const std::uint32_t first_look = std::min(steps_to_first_look, most_steps_);
    for (const std::uint32_t steps : {first_look / 2, first_look, most_steps_}) {
        if (builder.run(steps, progress_, cancel)) return builder.finish(cancel);
        if (steps < first_look || (steps < most_steps_ && !builder.has_stalled())) continue;
        const std::shared_ptr<const ReferenceOrbit> cut = builder.cut(cancel);
        if (may_cut(request, cut, cancel)) return cut;
        if (steps == most_steps_) break;
    }
    throw TooDeep(fmt::format(
        "this view needs a reference orbit of over {} steps, which is more than the memory for "
        "one allows. Zoom out, or give an iteration limit of at most that.",
        with_commas(most_steps_)));
}

// A view in a Siegel disc or a parabolic basin neither grows nor settles, however long its orbit.
bool DeepPlanner::may_cut(const OrbitRequest& request,
                          const std::shared_ptr<const ReferenceOrbit>& cut,
                          const std::atomic<bool>* cancel) {
    Scene scene = request.scene;
    if (request.is_of_zero) scene.view.center = {};
    scene.view.span = BigFloat::exp2(request.log_radius).to_decimal(3);
    DeepPlan plan;
    plan.view = scene.view;
    plan.center = plan.zero = cut;
    plan.c_varies = scene.formula.plane == Plane::parameter;
    if (!plan.c_varies && !request.is_of_zero)
        plan.zero = orbit_for(OrbitRequest::of_zero(scene, *cut), zero_, cancel);
    plan.aim(scene.view, {1, 1});
    // With `auto_iter`, a view that grows within the memory budget has a higher limit.
    return stays_tiny(plan, scene, std::max(scene.max_iter, scene.auto_iter ? most_steps_ : 0),
                      cancel);
}
// NOLINTEND(misc-no-recursion)

std::string DeepPlanner::activity() const {
    if (const std::uint32_t steps = typed_.steps_so_far(); steps > 0)
        return fmt::format("reference orbits, {} steps", with_commas(steps));
    if (progress_.steps == 0) return "";
    return "reference orbit, " + progress_text(progress_.share, progress_.elapsed_ms);
}

}  // namespace juliascope
