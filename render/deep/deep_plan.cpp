#include "render/deep/deep_plan.h"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "render/dynamics/traits.h"
#include "render/numbers/big_float.h"
#include "render/scene/view.h"

namespace juliascope {
namespace {

// Follows a disc of offsets from step `plan.first_count`, while no test of the narrow stage (see
// perturbation.h) can come true: each z = Z + d is inside the escape circle, nearer to Z than to 0,
// and has too small a d for the direct stage. Each bound leaves far more room than rounding takes.
template <typename T>
UncheckedSteps<double> unchecked_steps(const DeepPlan& plan, double radius) {
    constexpr std::uint32_t most_steps = 1 << 16;  // A preview must not wait for this.
    constexpr double outwards = 1 + std::max(1e-9, 8.0 * std::numeric_limits<T>::epsilon());
    const double least_radius = std::exp2(OffsetLimits<T>::narrow_exponent);
    if (plan.center->power != 2 || plan.grazes() || radius < least_radius) return {};
    const ReferenceView<double> orbit = plan.center->view();
    UncheckedSteps<double> unchecked{plan.first_count, 0, radius * radius};
    const double inside = std::min(1.99, std::sqrt(plan.radius_squared) - 0.01);
    double growth = 1;        // Every offset has grown by at least this factor...
    double least_growth = 1;  // ...and this is the factor's lowest value so far.
    for (; unchecked.end < std::min(orbit.last, plan.first_count + most_steps); ++unchecked.end) {
        const double distance = std::sqrt(norm(orbit.points[unchecked.end]));
        if (radius >= std::min({0.49 * distance, 0.06, inside - distance})) break;
        least_growth = std::min(least_growth, growth);
        growth *= (2 * distance - radius) / outwards;
        radius *= (2 * distance + radius) * outwards;
    }
    // A smaller offset could shrink back into the wide stage.
    unchecked.least_norm = 2 * OffsetLimits<T>::wide_norm / (least_growth * least_growth);
    return unchecked;
}

// Fills in the plan for a view of the dynamic plane: takes the skips that hold for all its pixels.
// `reference` is where the centre's orbit starts, as an offset in `view`.
template <typename T>
void aim_at_z(DeepPlan& plan, const View& view, Size image, Offset reference) {
    const double aspect =
        static_cast<double>(std::max(image.width, image.height)) / image.shorter();
    const Wide reach = widened({aspect + std::hypot(reference.x, reference.y), 0});
    const ReferenceView<double> orbit = plan.center->view();

    Wide span = span_rightwards(view);
    std::uint32_t at = 0;
    while (at < orbit.last) {
        Wide farthest = product(span, reach);
        farthest.exponent -= plan.center->skip_slack<T>();
        const std::uint32_t length = orbit.longest_skip(at, farthest);
        const BilinearStep<double> skip =
            length > 0 ? orbit.skips[at + length / 2] : single_step(orbit, at);
        if (farthest.exponent >= skip.limit) break;
        span = product(skip.factor, span);
        at += std::max(length, 1U);
    }
    plan.first_count = at;
    plan.exponent = span.exponent;
    plan.span = span.digits;
    plan.middle = product(span.digits, {-reference.x, -reference.y});
    const double to_corner = std::hypot(aspect, 1) / 2 + std::hypot(reference.x, reference.y);
    plan.unchecked = unchecked_steps<T>(plan, to_corner * std::sqrt(norm(narrowed(span))));
}

// As aim_at_z(), in the parameter plane. 0.52, not 0.5: a preview's cells overhang the picture.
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
    if (plan.c_varies()) return aim_at_c(plan, view, image, reference);
    with_precision(plan.precision,
                   [&]<typename T>(T) { aim_at_z<T>(plan, view, image, reference); });
}

}  // namespace

std::shared_ptr<const ReferenceOrbit> DeepPlanner::CachedOrbit::get(
    const Scene& for_scene, const DecimalPoint& from, double for_log_radius,
    const std::atomic<bool>* cancel) {
    Scene essence;
    if (for_scene.formula.plane == Plane::dynamic) essence.c = for_scene.c;
    essence.formula = for_scene.formula;
    essence.view.center = from;
    essence.max_iter = for_scene.max_iter;
    essence.auto_iter = for_scene.auto_iter;
    essence.escape_radius = for_scene.escape_radius;
    if (orbit && essence.max_iter >= orbit->same_from_limit.value_or(UINT32_MAX)) {
        scene.max_iter = essence.max_iter;
        scene.auto_iter = essence.auto_iter;
    }
    if (!orbit || essence != scene || for_log_radius != log_radius) {
        orbit = std::make_shared<const ReferenceOrbit>(essence, from, for_log_radius, cancel,
                                                       &steps_done);
        steps_done = 0;
        scene = essence;
        log_radius = for_log_radius;
    }
    return orbit;
}

std::shared_ptr<const DeepPlan> DeepPlanner::plan(const Scene& scene, Size image,
                                                  Precision precision,
                                                  const std::atomic<bool>* cancel) {
    center_.steps_done = zero_.steps_done = 0;  // The last plan may have been cancelled.
    const auto plan = std::make_shared<DeepPlan>();
    plan->view = scene.view;
    plan->precision = precision;
    plan->radius_squared = scene.radius_of_powers() * scene.radius_of_powers();
    plan->center = center_.get(scene, scene.view.center, BigFloat(scene.view.span).log2(), cancel);
    if (scene.formula.plane == Plane::parameter) {
        plan->zero = plan->center;
        plan->starts_at_c = starts_at_c(scene.formula);
        aim(*plan, scene.view, image, {});
        return plan;
    }

    // The limit and the radius are rounded, so the orbit of 0 is reused as the user moves about.
    Scene for_zero = scene;
    for_zero.auto_iter = false;
    for_zero.max_iter = std::bit_ceil(iteration_limit(scene, plan->center->lead_in));
    const double log_radius = 64 * std::floor(plan->center->log_radius_near_zero / 64 - 0.5);
    plan->zero = zero_.get(for_zero, {}, log_radius, cancel);

    aim(*plan, scene.view, image, {});
    return plan;
}

// An offset's digits must cover both the distance to the lender's centre and a fraction of a pixel.
bool can_borrow(const View& lender, const View& view, Precision precision) {
    const ViewMap map = map_between(lender, view);
    const double most_shift = precision == Precision::deep_float ? 0x1p7 : 0x1p36;
    return map.zoom() < 0x1p48 && map.zoom() > 0x1p-200 && map.distance() < most_shift;
}

std::shared_ptr<const DeepPlan> borrow_plan(const DeepPlan& plan, const View& view, Size image,
                                            Precision precision) {
    const auto borrowed = std::make_shared<DeepPlan>(plan);
    borrowed->precision = precision;
    aim(*borrowed, view, image, map_between(plan.view, view).shift);
    return borrowed;
}

template <typename T>
PerturbedSetup<T> make_perturbed_setup(const Job& job, Rect area, Pixels out) {
    using Limits = OffsetLimits<T>;
    const DeepPlan& plan = *job.deep;
    if (plan.precision != job.precision) throw std::logic_error("a plan has another precision");
    const UncheckedSteps<T> unchecked{plan.unchecked.end,
                                      static_cast<T>(std::min(plan.unchecked.least_norm, 1.0)),
                                      static_cast<T>(std::min(plan.unchecked.most_norm, 1.0))};
    PerturbedSetup<T> setup{
        .frame = make_frame<T>(job, area, out),
        .exponent = plan.exponent,
        .first_at = plan.first_count,
        .uncounted = plan.starts_at_c ? 1U : 0U,
        .span = {rounded<T>(plan.span), plan.exponent},
        .share = T{2} / static_cast<T>(plan.center->power),
        .narrow_exponent =
            plan.grazes() ? Limits::grazing_narrow_exponent : Limits::narrow_exponent,
        .wide_norm = plan.grazes() ? Limits::grazing_wide_norm : Limits::wide_norm,
        .direct_norm = static_cast<T>(std::max(1.0, std::sqrt(norm(job.c))) / 256),
        .unchecked = unchecked.end <= job.budget ? unchecked : UncheckedSteps<T>{},
        .center = plan.center->in<T>().view(),
        .zero = plan.zero->in<T>().view(),
        .series = {.exponent = plan.series.exponent}};
    for (int i = 0; i < OffsetSeries<T>::length; ++i)
        setup.series.terms[i] = rounded<T>(plan.series.terms[i]);

    Frame<T>& frame = setup.frame;
    if (plan.c_varies()) frame.c = rounded<T>(job.center);
    frame.center = rounded<T>(plan.middle);
    frame.pixel =
        rounded<T>({plan.span.re / job.image.shorter(), plan.span.im / job.image.shorter()});
    // A trapping disc is proved for direct steps in double. Offsets in float round more, so they
    // trust only half of its radius.
    if (BitLayout<T>::is_float) frame.trap.radius_squared /= 4;
    return setup;
}

template PerturbedSetup<float> make_perturbed_setup(const Job&, Rect, Pixels);
template PerturbedSetup<double> make_perturbed_setup(const Job&, Rect, Pixels);

}  // namespace juliascope
