#include "render/camera/scene_between.h"

#include <algorithm>
#include <cmath>

#include "render/camera/whole_view.h"
#include "render/numbers/big_float.h"
#include "render/scene/named_formulas.h"
#include "render/scene/parameters.h"
#include "render/scene/scene_fields.h"
#include "render/scene/view.h"

namespace juliascope {
namespace {

double octaves_between(const View& wide, const View& narrow) {
    return (BigFloat(wide.span) / BigFloat(narrow.span)).log2();
}

// If the wider view holds the other, a plain zoom. Otherwise out to a `top` view that holds both,
// and then in.
View flight(const View& from, const View& to, double t) {
    const bool inwards = octaves_between(from, to) >= 0;
    const View& wide = inwards ? from : to;
    const View& narrow = inwards ? to : from;
    const long bits = BigFloat::bits_for(std::max(0L, -narrow.span.magnitude()));
    const auto gap = [&](const Decimal& a, const Decimal& b) {
        return BigFloat(a, bits) - BigFloat(b, bits);
    };
    const BigFloat re = gap(from.center.re, to.center.re);
    const BigFloat im = gap(from.center.im, to.center.im);
    const double log_distance = (re * re + im * im).log2() / 2;
    const double log_span = BigFloat(wide.span).log2();
    if (wide.shear.exists() ? map_between(narrow, wide).distance() < 0.5
                            : log_distance < log_span - 1)
        return view_between(wide, narrow, inwards ? t : 1 - t);

    View top;
    top.span = clamped_span(BigFloat::exp2(std::max(log_distance + 1.5, log_span)).to_decimal(6));
    top.rotation_deg =
        from.rotation_deg + std::remainder(to.rotation_deg - from.rotation_deg, 360) / 2;
    const auto middle = [&](const Decimal& end, const BigFloat& distance) {
        return (BigFloat(end, bits) + distance * BigFloat(0.5)).to_place(top.span.magnitude() - 9);
    };
    top.center = {middle(to.center.re, re), middle(to.center.im, im)};
    const double out = std::max(0.1, octaves_between(top, from));
    const double summit = out / (out + std::max(0.1, octaves_between(top, to)));
    return t < summit ? view_between(top, from, 1 - t / summit)
                      : view_between(top, to, (t - summit) / (1 - summit));
}

// The scene's view if that is wide, and else one of the whole set.
View overview(const Scene& scene) {
    View whole = whole_view(scene);
    whole.rotation_deg = scene.view.rotation_deg;
    return scene.view.span.magnitude() < 0 && octaves_between(whole, scene.view) > 0 ? whole
                                                                                     : scene.view;
}

// A close view would show nothing while c moves. So the camera first goes out to the whole set, and
// comes in again afterwards. There is nothing between two formulas, so the film cuts half way.
void travel_between_sets(const Scene& from, const Scene& to, double t, Scene& scene) {
    constexpr double move = 5;  // Moving c takes as long as this many octaves of zoom.
    const double out = octaves_between(overview(from), from.view);
    const double in = octaves_between(overview(to), to.view);
    const double place = t * (out + move + in);
    const double moved = std::clamp((place - out) / move, 0.0, 1.0);
    const bool one_formula = same_but_for_values(from.formula, to.formula);
    const double changed = one_formula ? moved : std::round(moved);
    scene.formula = changed < 0.5 ? from.formula : to.formula;
    if (one_formula)
        scene.formula.parameters =
            parameters_between(from.formula, to.formula, moved, point_between);
    scene.other_view.reset();
    scene.c = point_between(from.c, to.c, changed);
    scene.k = point_between(from.k, to.k, changed);
    scene.view = flight(overview(from), overview(to), moved);
    if (place < out) scene.view = view_between(overview(from), from.view, 1 - place / out);
    if (place > out + move)
        scene.view = view_between(overview(to), to.view, (place - out - move) / in);
}

}  // namespace

DecimalPoint point_between(const DecimalPoint& from, const DecimalPoint& to, double t) {
    if (t <= 0 || t >= 1) return t <= 0 ? from : to;
    const auto part = [&](const Decimal& a, const Decimal& b) {
        const long digits = static_cast<long>(
            std::min(std::max(a.digit_count(), b.digit_count()) + 15, Decimal::max_digits - 10));
        const BigFloat start(a, BigFloat::bits_for(digits));
        return a == b ? a
                      : (start + (BigFloat(b, BigFloat::bits_for(digits)) - start) * BigFloat(t))
                            .to_decimal(digits);
    };
    return {part(from.re, to.re), part(from.im, to.im)};
}

Scene scene_between(const Scene& from, const Scene& to, double t) {
    if (t <= 0 || t >= 1) return t <= 0 ? from : to;
    // A Julia set is the same whichever letter is the variable.
    Scene target = to;
    if (to.formula.plane == Plane::dynamic && to.formula.step == from.formula.step &&
        to.formula.variable != from.formula.variable &&
        possible_variables(to.formula).find(from.formula.variable) != std::string::npos)
        choose_variable(target, from.formula.variable);

    Scene scene;
    for (const SceneField& field : scene_fields()) field.interpolate(scene, {from, target, t});
    if (same_set(from, target)) {
        scene.view = flight(from.view, to.view, t);
    } else {
        travel_between_sets(from, target, t, scene);
    }
    return scene;
}

}  // namespace juliascope
