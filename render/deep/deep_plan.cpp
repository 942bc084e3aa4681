#include "render/deep/deep_plan.h"

#include <algorithm>
#include <cmath>

#include "render/deep/first_stretch.h"
#include "render/scene/view.h"

namespace juliascope {

// 0.52, not 0.5: a preview's cells overhang the picture.
void DeepPlan::aim(const View& to, Size image) {
    const Offset reference = to == view ? Offset{} : map_between(view, to).shift;
    const Wide rightwards = span_rightwards(to);
    const Complex<double> upwards = span_upwards(to);
    // The unit suits the longer of the two steps, so that a shear makes no offset large.
    const int excess = std::max(0, widened(upwards).exponent);
    exponent = rightwards.exponent + excess;
    span = times(rightwards.digits, std::ldexp(1.0, -excess));
    span_up = times(upwards, std::ldexp(1.0, -excess));

    const double to_corner = 0.52 * std::hypot(image.width, image.height) / image.shorter() +
                             std::hypot(reference.x, reference.y);
    double longest_span = std::sqrt(norm(span));
    middle = product(span, {-reference.x, -reference.y});
    if (to.shear.exists()) {
        longest_span = std::exp2(log_longest_span(to) - exponent);
        middle = sum(times(span, -reference.x), times(span_up, -reference.y));
    }
    if (typed) return;
    const FirstStretch stretch =
        first_stretch(*center, c_varies, exponent, to_corner * longest_span);
    first_count = stretch.end;
    series = stretch.series;
}

// An offset's digits must cover both the distance to the lender's centre and a fraction of a pixel.
bool can_borrow(const View& lender, const View& view, Precision precision) {
    if (lender.shear != view.shear) return false;
    const ViewMap map = map_between(lender, view);
    const double most_shift =
        std::max(1.0, (precision == Precision::deep_float ? 0x1p7 : 0x1p30) / view.shear.ratio);
    return map.zoom() < 0x1p48 && map.zoom() > 0x1p-200 && map.distance() < most_shift;
}

std::shared_ptr<const DeepPlan> borrow_plan(const DeepPlan& plan, const View& view, Size image) {
    const auto borrowed = std::make_shared<DeepPlan>(plan);
    borrowed->aim(view, image);
    return borrowed;
}

template <typename T>
PerturbedSetup<T> make_perturbed_setup(const Job& job, Rect area, Pixels out) {
    const DeepPlan& plan = *job.deep;
    const RoundedOrbit& orbit = plan.center->points;
    const double direct_norm = std::max(1.0, std::sqrt(norm(orbit.c))) / 256;
    PerturbedSetup<T> setup{
        .frame = make_frame<T>(job, area, out),
        .exponent = plan.exponent,
        .first_at = plan.first_count,
        .uncounted = plan.starts_at_c ? 1U : 0U,
        .span = {rounded<T>(plan.span), plan.exponent},
        .share = static_cast<T>(2.0 / orbit.power),
        .direct_norm = orbit.power == 2 ? static_cast<T>(direct_norm) : T(infinite<T>),
        .center = plan.center->view<T>(),
        .zero = plan.zero->view<T>(),
        .series = {.exponent = plan.series.exponent}};
    for (int i = 0; i < OffsetSeries<T>::length; ++i)
        setup.series.terms[i] = rounded<T>(plan.series.terms[i]);

    Frame<T>& frame = setup.frame;
    if (plan.c_varies) frame.c = rounded<T>(orbit.c);
    plan.place_pixels(frame, job.image);
    // A trapping disc is proved for direct steps in double. Offsets in float round more, so they
    // trust only half of its radius.
    if (BitLayout<T>::is_float)
        frame.trap.radius_squared = static_cast<T>(job.trap.radius_squared / 4);
    return setup;
}

template PerturbedSetup<float> make_perturbed_setup(const Job&, Rect, Pixels);
template PerturbedSetup<FloatPair> make_perturbed_setup(const Job&, Rect, Pixels);
template PerturbedSetup<double> make_perturbed_setup(const Job&, Rect, Pixels);

}  // namespace juliascope
