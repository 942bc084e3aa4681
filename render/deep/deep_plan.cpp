#include "render/deep/deep_plan.h"

#include <algorithm>

#include "render/deep/first_stretch.h"
#include "render/scene/view.h"

namespace juliascope {

// 0.52, not 0.5: a preview's cells overhang the picture.
void DeepPlan::aim(const View& to, Size image) {
    const Offset reference = to == view ? Offset{} : map_between(view, to).shift;
    const Wide rightwards = span_rightwards(to);
    exponent = rightwards.exponent;
    span = rightwards.digits;
    middle = product(span, {-reference.x, -reference.y});
    if (typed) return;
    const double to_corner = 0.52 * std::hypot(image.width, image.height) / image.shorter() +
                             std::hypot(reference.x, reference.y);
    const FirstStretch stretch =
        first_stretch(*center, c_varies, exponent, to_corner * std::sqrt(norm(span)));
    first_count = stretch.end;
    series = stretch.series;
}

// An offset's digits must cover both the distance to the lender's centre and a fraction of a pixel.
bool can_borrow(const View& lender, const View& view, Precision precision) {
    const ViewMap map = map_between(lender, view);
    const double most_shift = precision == Precision::deep_float ? 0x1p7 : 0x1p30;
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
