#include "render/camera/animation.h"

#include <algorithm>
#include <complex>
#include <numbers>
#include <numeric>

#include "render/camera/scene_between.h"
#include "render/numbers/big_float.h"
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

double eased(Easing easing, double t) {
    switch (easing) {
        case Easing::none: return t;
        case Easing::in: return t * t * (2 - t);
        case Easing::out: return t * (1 + t * (1 - t));
        case Easing::both: break;
    }
    return t * t * (3 - 2 * t);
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

bool Animation::moves() const {
    const Scene& first = keyframes.front();
    const bool zooms = zoom_from && *zoom_from != first.view.span;
    const bool c_moves = path && (path->shape == CPath::Shape::cardioid || path->point != first.c);
    return zooms || c_moves || cycle || spin_deg != 0 || keyframes.size() > 1;
}

bool Animation::only_recolours() const {
    const Scene& first = keyframes.front();
    // The scene half way is tried too, since the camera rounds a span that has many digits.
    const auto recolours = [&](const Scene& stop) {
        return stop.unpainted() == first.unpainted() &&
               stop.colouring.channels() == first.colouring.channels() &&
               scene_between(first, stop, 0.5).view == first.view;
    };
    return !zoom_from && !path && spin_deg == 0 &&
           std::all_of(keyframes.begin() + 1, keyframes.end(), recolours);
}

bool Animation::closed() const {
    return !zoom_from && std::fmod(spin_deg, 360) == 0 && (!path || path->closed()) &&
           (keyframes.size() == 1 || loop);
}

Scene Animation::frame(double number) const {
    double time = number / std::max(1, closed() ? frames : frames - 1);
    time = closed() ? time - std::floor(time) : std::clamp(time, 0.0, 1.0);
    const bool tours = keyframes.size() > 1;
    const double t = eased(tours ? Easing::none : easing.value_or(Easing::none), time);

    Scene scene = keyframes.front();
    if (tours) {
        const std::vector<double> lengths =
            leg_lengths.empty() ? std::vector(legs(), 1.0) : leg_lengths;
        double place = time * std::accumulate(lengths.begin(), lengths.end(), 0.0);
        std::size_t leg = 0;
        while (leg + 1 < legs() && place >= lengths[leg]) place -= lengths[leg++];
        scene = scene_between(
            keyframes[leg], keyframes[(leg + 1) % keyframes.size()],
            time == 1 ? 1 : eased(easing.value_or(Easing::both), place / lengths[leg]));
    }
    if (spin_deg != 0)
        scene.view.rotation_deg =
            std::remainder(scene.view.rotation_deg + (t - 1) * spin_deg, 360) + 0.0;
    if (zoom_from) {
        View start = scene.view;
        start.span = *zoom_from;
        if (start.span != scene.view.span) start.shear = {};  // A shear suits only its own depth.
        scene.view = view_between(start, scene.view, t);
    }
    if (path) scene.c = path->at(scene.c, t);
    if (cycle) scene.colouring.turn_palettes(t);
    return scene;
}

}  // namespace juliascope
