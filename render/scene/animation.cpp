#include "render/scene/animation.h"

#include <algorithm>
#include <complex>
#include <numbers>

#include "render/numbers/big_float.h"
#include "render/scene/named_formulas.h"
#include "render/scene/view.h"

namespace juliascope {
namespace {

using Point = std::complex<double>;

constexpr double turn = 2 * std::numbers::pi;

Point as_point(const DecimalPoint& point) {
    return {point.re.to_double(), point.im.to_double()};
}

DecimalPoint decimal(Point z) {
    return {BigFloat(z.real()).to_place(-15), BigFloat(z.imag()).to_place(-15)};
}

// The values of c whose fixed point is neither attracting nor repelling.
Point cardioid(double angle) {
    const Point multiplier = std::polar(1.0, angle);
    return multiplier / 2.0 - multiplier * multiplier / 4.0;
}

double cardioid_angle_near(Point c) {
    constexpr int tries = 2048;
    double best = 0;
    for (int i = 1; i < tries; ++i) {
        if (std::norm(cardioid(turn * i / tries) - c) < std::norm(cardioid(best) - c))
            best = turn * i / tries;
    }
    return best;
}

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

double octaves_between(const View& wide, const View& narrow) {
    return (BigFloat(wide.span) / BigFloat(narrow.span)).log2();
}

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
    if (log_distance < BigFloat(wide.span).log2() - 1)
        return view_between(wide, narrow, inwards ? t : 1 - t);

    View top;
    top.span = clamped_span(BigFloat::exp2(log_distance + 1.5).to_decimal(6));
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
    View whole = whole_view(scene.formula);
    whole.rotation_deg = scene.view.rotation_deg;
    return scene.view.span.magnitude() < 0 && octaves_between(whole, scene.view) > 0 ? whole
                                                                                     : scene.view;
}

// A close view would show nothing while c moves. So the camera first goes out to the whole set, and
// comes in again afterwards. There is nothing between two formulas, so half way it cuts.
void travel_between_sets(const Scene& from, const Scene& to, double t, Scene& scene) {
    constexpr double move = 5;  // Moving c takes as long as this many octaves of zoom.
    const double out = octaves_between(overview(from), from.view);
    const double in = octaves_between(overview(to), to.view);
    const double place = t * (out + move + in);
    const double moved = std::clamp((place - out) / move, 0.0, 1.0);
    const double changed = from.formula == to.formula ? moved : std::round(moved);
    scene.formula = changed < 0.5 ? from.formula : to.formula;
    scene.c = point_between(from.c, to.c, changed);
    scene.k = point_between(from.k, to.k, changed);
    scene.view = flight(overview(from), overview(to), moved);
    if (place < out) scene.view = view_between(overview(from), from.view, 1 - place / out);
    if (place > out + move)
        scene.view = view_between(overview(to), to.view, (place - out - move) / in);
}

Colouring colouring_between(const Colouring& from, const Colouring& to, double t) {
    Colouring colouring = t < 0.5 ? from : to;
    colouring.density = std::lerp(from.density, to.density, t);
    colouring.relief = std::lerp(from.relief, to.relief, t);
    colouring.offset = turned_offset(from.offset, t * std::remainder(to.offset - from.offset, 1));
    colouring.interior = mixed(from.interior, to.interior, t);
    if (from.palette.stops != to.palette.stops) {
        const auto count =
            std::max<std::size_t>({128, from.palette.stops.size(), to.palette.stops.size()});
        std::vector<Rgb> colours = sample_palette(from.palette, from.style, count);
        const std::vector<Rgb> later = sample_palette(to.palette, to.style, count);
        for (std::size_t i = 0; i < count; ++i) colours[i] = mixed(colours[i], later[i], t);
        colouring.palette = even_palette("custom", colours);
    }
    return colouring;
}

}  // namespace

DecimalPoint CPath::at(const DecimalPoint& start, double t) const {
    switch (shape) {
        case Shape::line: return point_between(start, point, t);
        case Shape::circle:
            return decimal(as_point(point) +
                           (as_point(start) - as_point(point)) * std::polar(1.0, turn * t));
        case Shape::cardioid: break;
    }
    return decimal(cardioid(cardioid_angle_near(as_point(start)) + turn * t));
}

Scene scene_between(const Scene& from, const Scene& to, double t) {
    if (t <= 0 || t >= 1) return t <= 0 ? from : to;
    Scene scene = from;
    if (same_set(from, to)) {
        scene.view = flight(from.view, to.view, t);
    } else {
        travel_between_sets(from, to, t, scene);
    }
    scene.max_iter = std::max(from.max_iter, to.max_iter);
    scene.auto_iter = from.auto_iter || to.auto_iter;
    scene.escape_radius = std::clamp(
        from.escape_radius * std::pow(to.escape_radius / from.escape_radius, t), 2.0, 1e9);
    scene.samples = std::max(from.samples, to.samples);
    if (from.precision != to.precision) scene.precision = Precision::automatic;
    scene.colouring = colouring_between(from.colouring, to.colouring, t);
    return scene;
}

bool Animation::moves() const {
    const Scene& first = keyframes.front();
    const bool zooms = zoom_from && *zoom_from != first.view.span;
    const bool c_moves = path && (path->shape == CPath::Shape::cardioid || path->point != first.c);
    return zooms || c_moves || cycle || keyframes.size() > 1;
}

bool Animation::only_recolours() const {
    return !zoom_from && !path && keyframes.size() == 1;
}

bool Animation::closed() const {
    return !zoom_from && (!path || path->closed()) && (keyframes.size() == 1 || loop);
}

Scene Animation::frame(int number) const {
    const double t = static_cast<double>(number) / std::max(1, closed() ? frames : frames - 1);
    Scene scene = keyframes.front();
    if (keyframes.size() > 1) {
        const std::size_t legs = keyframes.size() - (loop ? 0 : 1);
        const double place = t * static_cast<double>(legs);
        const std::size_t leg = std::min(static_cast<std::size_t>(place), legs - 1);
        const double share = place - static_cast<double>(leg);
        // Each leg starts and ends at rest.
        scene = scene_between(keyframes[leg], keyframes[(leg + 1) % keyframes.size()],
                              share * share * (3 - 2 * share));
    }
    if (zoom_from) {
        View start = scene.view;
        start.span = *zoom_from;
        scene.view = view_between(start, scene.view, t);
    }
    if (path) scene.c = path->at(scene.c, t);
    if (cycle) scene.colouring.offset = turned_offset(scene.colouring.offset, t);
    return scene;
}

}  // namespace juliascope
