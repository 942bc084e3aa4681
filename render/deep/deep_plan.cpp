#include "render/deep/deep_plan.h"

#include <algorithm>
#include <bit>

#include "render/formula/traits.h"
#include "render/numbers/big_float.h"
#include "render/scene/view.h"

namespace juliascope {
namespace {

constexpr double usual_wide_norm = 0x1p-170;

// Only the wide stage tells which side of the escape circle a small offset lies on.
bool grazes(const DeepPlan& plan) {
    return !plan.center->margins.empty() || !plan.zero->margins.empty();
}

// Follows a disc of offsets from step `first`, for as long as all of it keeps clear of the narrow
// stage's tests: it stays inside any escape circle, nearer to Z than to 0, and too small for the
// plain stage. Each bound has far more room than rounding takes.
CalmStretch calm_stretch(const DeepPlan& plan, double radius) {
    constexpr std::uint32_t most_steps = 1 << 16;  // A preview must not wait for this.
    constexpr double outwards = 1 + 1e-9;
    if (plan.center->power != 2 || grazes(plan) || radius < 0x1p-80) return {};
    const Reference orbit = plan.center->view();
    CalmStretch calm{plan.first_count, 0, radius * radius};
    double growth = 1;        // At least, of any offset...
    double least_growth = 1;  // ...and the least that this has been.
    for (; calm.end < std::min(orbit.last, plan.first_count + most_steps); ++calm.end) {
        const double distance = std::sqrt(norm(orbit.points[calm.end]));
        if (radius >= std::min({0.49 * distance, 0.06, 1.99 - distance})) break;
        least_growth = std::min(least_growth, growth);
        growth *= (2 * distance - radius) / outwards;
        radius *= (2 * distance + radius) * outwards;
    }
    // A smaller offset could shrink back into the wide stage.
    calm.least_norm = 2 * usual_wide_norm / (least_growth * least_growth);
    return calm;
}

// `reference` is where the centre's orbit starts, as an offset in `view`.
void aim_at_z(DeepPlan& plan, const View& view, Size image, Offset reference) {
    const double aspect =
        static_cast<double>(std::max(image.width, image.height)) / image.shorter();
    const Wide reach = widened({aspect + std::hypot(reference.x, reference.y), 0});
    const Reference orbit = plan.center->view();

    Wide span = span_rightwards(view);
    std::uint32_t at = 0;
    while (at < orbit.last) {
        const Wide farthest = product(span, reach);
        const std::uint32_t length = orbit.longest_skip(at, farthest);
        const Skip skip = length > 0 ? orbit.skips[at + length / 2] : orbit.single_step(at);
        if (farthest.exponent >= skip.limit) break;
        span = product(skip.factor, span);
        at += std::max(length, 1U);
    }
    plan.first_count = at;
    plan.exponent = span.exponent;
    plan.span = span.digits;
    plan.middle = product(span.digits, {-reference.x, -reference.y});
    const double to_corner = std::hypot(aspect, 1) / 2 + std::hypot(reference.x, reference.y);
    plan.calm = calm_stretch(plan, to_corner * std::sqrt(norm(narrowed(span))));
}

// The same in the parameter plane. A preview's cells may overhang the picture a little.
void aim_at_c(DeepPlan& plan, const View& view, Size image, Offset reference) {
    const Wide span = span_rightwards(view);
    const double to_corner = 0.52 * std::hypot(image.width, image.height) / image.shorter() +
                             std::hypot(reference.x, reference.y);
    const FirstStretch stretch =
        first_stretch(plan.center->view(), plan.radius_squared, span.exponent,
                      to_corner * std::sqrt(norm(span.digits)));
    plan.first_count = stretch.end;
    plan.series = stretch.series;
    plan.exponent = span.exponent;
    plan.span = span.digits;
    plan.middle = product(span.digits, {-reference.x, -reference.y});
}

void aim(DeepPlan& plan, const View& view, Size image, Offset reference) {
    (plan.c_varies() ? aim_at_c : aim_at_z)(plan, view, image, reference);
}

}  // namespace

std::shared_ptr<const ReferenceOrbit> DeepPlanner::Kept::get(const Scene& for_scene,
                                                             const DecimalPoint& from,
                                                             double for_log_radius,
                                                             const std::atomic<bool>* cancel) {
    Scene essence;
    if (for_scene.formula.plane == Plane::dynamic) essence.c = for_scene.c;
    essence.formula = for_scene.formula;
    essence.view.center = from;
    essence.max_iter = for_scene.max_iter;
    essence.auto_iter = for_scene.auto_iter;
    essence.escape_radius = for_scene.escape_radius;
    if (!orbit || essence != scene || for_log_radius != log_radius) {
        orbit = std::make_shared<const ReferenceOrbit>(essence, from, for_log_radius, cancel);
        scene = essence;
        log_radius = for_log_radius;
    }
    return orbit;
}

std::shared_ptr<const DeepPlan> DeepPlanner::plan(const Scene& scene, Size image,
                                                  const std::atomic<bool>* cancel) {
    const auto plan = std::make_shared<DeepPlan>();
    plan->view = scene.view;
    plan->center = center_.get(scene, scene.view.center, BigFloat(scene.view.span).log2(), cancel);
    if (scene.formula.plane == Plane::parameter) {
        plan->zero = plan->center;
        plan->starts_at_c = traits_of(scene.formula).starts_at_c;
        plan->radius_squared = scene.escape_radius * scene.escape_radius;
        aim(*plan, scene.view, image, {});
        return plan;
    }

    // Both are rounded, so that the orbit of 0 stays the same while the user moves about.
    Scene for_zero = scene;
    for_zero.auto_iter = false;
    for_zero.max_iter = std::bit_ceil(iteration_limit(scene, plan->center->lead_in));
    const double log_radius = 64 * std::floor(plan->center->log_radius_near_zero / 64 - 0.5);
    plan->zero = zero_.get(for_zero, {}, log_radius, cancel);

    aim(*plan, scene.view, image, {});
    return plan;
}

bool can_borrow(const View& lender, const View& view) {
    const ViewMap map = map_between(lender, view);
    const double zoom = std::hypot(map.scale_re, map.scale_im);
    return zoom < 0x1p48 && zoom > 0x1p-200 && std::hypot(map.shift.x, map.shift.y) < 0x1p36;
}

std::shared_ptr<const DeepPlan> borrow_plan(const DeepPlan& plan, const View& view, Size image) {
    const auto borrowed = std::make_shared<DeepPlan>(plan);
    aim(*borrowed, view, image, map_between(plan.view, view).shift);
    return borrowed;
}

DeepFrame make_deep_frame(const Job& job, Rect area, Pixels out) {
    const DeepPlan& plan = *job.deep;
    DeepFrame deep{.frame = make_frame<double>(job, area, out),
                   .exponent = plan.exponent,
                   .first_count = plan.first_count,
                   .narrow_exponent = grazes(plan) ? -20 : -80,
                   .wide_norm = grazes(plan) ? 0x1p-50 : usual_wide_norm,
                   .plain_norm = std::max(1.0, std::sqrt(norm(job.c))) / 256,
                   .calm = plan.calm.end <= job.budget ? plan.calm : CalmStretch{},
                   .center = plan.center->view(),
                   .zero = plan.zero->view()};
    if (plan.c_varies()) deep.frame.c = job.center;
    deep.frame.center = plan.middle;
    deep.frame.pixel = {plan.span.re / job.image.shorter(), plan.span.im / job.image.shorter()};
    return deep;
}

}  // namespace juliascope
