#include "render/film/film_fills.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "render/base/error.h"
#include "render/film/animation.h"
#include "render/film/film_edits.h"
#include "render/scene/scene_fields.h"

namespace juliascope {
namespace {

bool starts_at_rest(Easing easing) {
    return easing == Easing::in || easing == Easing::both;
}

bool ends_at_rest(Easing easing) {
    return easing == Easing::out || easing == Easing::both;
}

void fill(Film& film, const std::string& setting, Key first, Key last, Easing easing) {
    std::erase_if(film.tracks, [&](const Track& track) { return track.setting == setting; });
    first.ease = starts_at_rest(easing) ? Ease::rest : Ease::smooth;
    last.ease = ends_at_rest(easing) ? Ease::rest : Ease::smooth;
    last.seconds = film.seconds;
    film.put(setting, first);
    film.put(setting, last);
}

// The camera's key for the film's own scene. It stays with its feature wherever c goes.
Key own_view(const Film& film) {
    Key key{0, view_text(film.scene.view)};
    if (can_have_anchor(film.scene)) key.framed_c = film.scene.c;
    return key;
}

}  // namespace

void fill_zoom(Film& film, const Decimal& from_span, Easing easing) {
    View start = film.scene.view;
    start.span = from_span;
    if (start.span != film.scene.view.span) start.shear = {};  // A shear suits only its own depth.
    Key first = own_view(film);
    first.value = view_text(start);
    fill(film, "camera", first, own_view(film), easing);
}

void fill_path(Film& film, const CPath& path, Easing easing) {
    const DecimalPoint start =
        path.shape == CPath::Shape::cardioid ? path.at(film.scene.c, 0) : film.scene.c;
    Key first{0, start.text()};
    if (path.closed()) first.path = path;
    fill(film, {film.scene.formula.variable}, first,
         {0, (path.closed() ? start : path.point).text()}, easing);
    if (film.track("camera") == nullptr) film.put("camera", own_view(film));
}

void fill_cycle(Film& film, Easing easing) {
    fill(film, "cycle", {0, "0"}, {0, "1"}, easing);
}

void fill_spin(Film& film, double degrees, Easing easing) {
    fill(film, "spin", {0, Decimal::shortest(-degrees).text()}, {0, "0"}, easing);
}

void fill_sphere_turn(Film& film, Easing easing) {
    const Sphere& sphere = film.scene.formula.sphere;
    if (!sphere.shown) {
        throw InputError(
            "the scene does not show the Riemann sphere, so there is none to turn. Add --sphere "
            "on, or press I in the window.");
    }
    const double first = std::remainder(sphere.spin_deg, 360);
    fill(film, "sphere-spin", {0, Decimal::shortest(first).text()},
         {0, Decimal::shortest(first + 360).text()}, easing);
}

void fill_tour(Film& film, std::span<const Scene> stops, std::span<const double> leg_lengths,
               std::optional<Easing> easing) {
    std::vector<double> times(stops.size() + (film.loops ? 1 : 0), 0);
    for (std::size_t leg = 0; leg + 1 < times.size(); ++leg)
        times[leg + 1] = times[leg] + (leg_lengths.empty() ? 1 : leg_lengths[leg]);
    for (double& time : times) time = time / times.back() * film.seconds;

    std::vector<Stop> views;
    for (std::size_t i = 0; i < stops.size(); ++i) {
        const bool leaves = i + 1 < times.size();
        const bool is_reached = i > 0 || film.loops;
        const bool rests =
            easing ? (leaves && starts_at_rest(*easing)) || (is_reached && ends_at_rest(*easing))
                   : !leaves || !is_reached;
        views.push_back({stops[i], times[i],
                         rests    ? Ease::rest
                         : easing ? Ease::sharp
                                  : Ease::smooth});
    }
    set_views(film, views);
}

void fill_drawn_path(Film& film, std::span<const DecimalPoint> points, double from_seconds,
                     double to_seconds) {
    constexpr std::size_t most_legs = 24;  // So few keys also smooth out a shaky hand.
    const long bits = BigFloat::bits_for(static_cast<long>(
        std::max(points.back().re.digit_count(), points.back().im.digit_count())));
    std::vector<BigFloat> travelled{BigFloat(0.0)};
    for (std::size_t i = 1; i < points.size(); ++i) {
        const BigPoint step = BigPoint::of(points[i], bits) - BigPoint::of(points[i - 1], bits);
        travelled.push_back(travelled.back() +
                            (step.is_zero() ? BigFloat(0.0) : BigFloat::exp2(step.log2())));
    }
    if (travelled.back().is_zero()) return;

    const std::string letter{film.scene.formula.variable};
    if (film.track("camera") == nullptr) film.put("camera", own_view(film));
    for (Track& track : film.tracks) {
        if (track.setting != letter) continue;
        std::erase_if(track.keys, [&](const Key& key) {
            return key.seconds >= from_seconds && key.seconds <= to_seconds;
        });
    }
    const std::size_t legs = std::min(most_legs, points.size() - 1);
    for (std::size_t leg = 0; leg <= legs; ++leg) {
        const double share = static_cast<double>(leg) / static_cast<double>(legs);
        const BigFloat goal = travelled.back() * BigFloat(share);
        const auto next = static_cast<std::size_t>(
            std::lower_bound(travelled.begin() + 1, travelled.end() - 1, goal) - travelled.begin());
        const BigFloat step = travelled[next] - travelled[next - 1];
        const double along = step.is_zero() ? 0 : ((goal - travelled[next - 1]) / step).to_double();
        film.put(letter, {std::lerp(from_seconds, to_seconds, share),
                          point_between(points[next - 1], points[next], along).text()});
    }
    check_limits(film);
}

}  // namespace juliascope
