#include "render/camera/two_planes.h"

#include <algorithm>
#include <cmath>

#include "render/numbers/big_point.h"
#include "render/scene/named_formulas.h"

namespace juliascope {
namespace {

bool is_close(const View& view) {
    return view.span.magnitude() < -2;
}

// If c or the set moves by more than 2^log_far, a zoomed-in view is reset to the whole set.
constexpr double log_far = -6;

double log_distance(const DecimalPoint& a, const DecimalPoint& b, long places) {
    const long bits = BigFloat::bits_for(std::max(places, 0L));
    return (BigPoint::of(a, bits) - BigPoint::of(b, bits)).log2();
}

}  // namespace

Scene swapped(const Scene& scene) {
    const Plane plane = scene.formula.plane;
    Scene result = scene;
    result.formula = in_plane(scene.formula, other(plane));
    result.marks.orbits.clear();
    result.marks.labels.clear();
    result.view = view_of(scene, other(plane));
    set_view(result, plane, view_of(scene, plane));
    return result;
}

View view_of(const Scene& scene, Plane plane) {
    if (plane == scene.formula.plane && !is_projected(scene.formula)) return scene.view;
    if (plane != scene.formula.plane && scene.other_view) return *scene.other_view;
    return whole_view(scene, plane);
}

void set_view(Scene& scene, Plane plane, const View& view) {
    if (plane == scene.formula.plane) {
        scene.formula = unprojected(scene.formula);
        scene.view = view;
    } else if (view == whole_view(scene, plane)) {
        scene.other_view.reset();
    } else {
        scene.other_view = view;
    }
}

Offset place_in(const View& view, const DecimalPoint& point) {
    return map_between({point, view.span}, view).shift;
}

bool is_in_view(const View& view, Size size, const DecimalPoint& point) {
    const Offset place = place_in(view, point);
    const Offset corner = offset_of(size.width, 0, size);
    return std::abs(place.x) <= corner.x && std::abs(place.y) <= corner.y;
}

void bring_c_into_view(Scene& scene, Size size) {
    View map = view_of(scene, Plane::parameter);
    if (is_in_view(map, size, scene.c)) return;
    const double log_way = log_distance(scene.c, map.center, -map.span.magnitude());
    const bool goes_whole = is_close(map) && log_way > log_far;
    if (goes_whole) {
        map = whole_view(scene, Plane::parameter);
    } else if (is_close(map) && log_way > BigFloat(map.span).log2()) {
        map.span = BigFloat::exp2(log_way).to_decimal(3);
    }
    if (!goes_whole || !is_in_view(map, size, scene.c)) map.center = scene.c;
    set_view(scene, Plane::parameter, map);
}

void leave_close_view(Scene& scene, Plane plane) {
    if (plane == scene.formula.plane) {
        if (is_close(scene.view)) scene.view = whole_view(scene);
    } else if (scene.other_view && is_close(*scene.other_view)) {
        scene.other_view.reset();
    }
}

void follow_new_step(Scene& scene, const Scene& before) {
    scene.other_view.reset();
    const View whole = whole_view(scene);
    const Offset place = place_in(whole, scene.view.center);
    const double zoom = (BigFloat(whole.span) / BigFloat(scene.view.span)).log2();
    if (scene.view == whole_view(before) || std::hypot(place.x, place.y) > 1 || zoom < -3 ||
        zoom > 8)
        scene.view = whole;
}

// The set moves about as far as c does. But a step begins with z^power, so near 0 the set moves by
// distance^(1/power).
void follow_c(Scene& scene, const DecimalPoint& earlier, int power) {
    const View view = view_of(scene, Plane::dynamic);
    if (!is_close(view)) return;
    const double log_change =
        log_distance(scene.c, earlier, -std::max(power, 1) * view.span.magnitude());
    const Offset zero = place_in(view, {});
    const double log_reach = log_change / (power > 0 && std::hypot(zero.x, zero.y) < 1 ? power : 1);
    if (log_reach < BigFloat(view.span).log2() + 1) return;
    set_view(scene, Plane::dynamic,
             log_reach > log_far ? whole_view(scene, Plane::dynamic)
                                 : View{view.center, BigFloat::exp2(log_reach + 1.5).to_decimal(3),
                                        view.rotation_deg, view.shear});
}

}  // namespace juliascope
