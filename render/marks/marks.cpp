#include "render/marks/marks.h"

#include <cmath>

#include "render/dynamics/attraction.h"
#include "render/marks/cusp_marks.h"
#include "render/marks/orbit_points.h"
#include "render/marks/ray_marks.h"
#include "render/marks/rulers.h"
#include "render/plan/planner.h"

namespace juliascope {
namespace {

constexpr Rgb orbit_colour{110, 235, 160};
constexpr Rgb cycle_colour{255, 205, 70};
constexpr Rgb fixed_colour{255, 110, 130};

// Draws the marks that stand at points of the plane.
class PointMarker {
public:
    PointMarker(const Scene& scene, Pen& pen)
        : scene_(scene),
          pen_(pen),
          reach_(50 * std::hypot(pen.corner().x, pen.corner().y)),
          to_view_(map_between({{}, Decimal("1")}, scene.view)) {}

    void add_orbit(const MarkedOrbit& orbit, const std::atomic<bool>& cancel) {
        Scene of_point = scene_;
        of_point.view.center = orbit.start;
        const Offset first = place_in_view(orbit.start);
        std::vector<Offset> places;
        for (const Complex<double> z : orbit_of(of_point, cancel))
            places.push_back(place_in_view(z));
        if (scene_.formula.plane == Plane::dynamic && !places.empty()) places.front() = first;
        if (scene_.marks.orbit_style == OrbitStyle::lines) join(places, {.own = orbit.colour});
        add_dots(places, 0.004, {orbit_colour, orbit.colour});
        add_dots({first}, 0.007, {orbit_colour, orbit.colour});
    }

    void add_fixed_points(const Job& job) {
        Dynamics map(job.program.get(), job.c, job.k);
        const auto place_of = [&, coordinates = job.program ? job.program->coordinates
                                                            : Coordinates()](Dynamics::Point w) {
            return place_in_view(coordinates.z_of(plain(w)));
        };
        for (const Dynamics::Cycle& cycle :
             find_attraction(job.program.get(), job.c, job.k, job.radius_squared,
                             traits_of(scene_).seeds())
                 .cycles) {
            if (cycle.period == 1) continue;
            std::vector<Offset> places{place_of(cycle.point)};
            map.put(cycle.point, cycle.before);
            for (int i = 0; i < cycle.period; ++i) places.push_back(place_of(map.step()));
            join(places, {cycle_colour});
            add_dots(places, 0.006, {cycle_colour});
        }

        for (const Dynamics::Cycle& fixed : map.fixed_points()) {
            const bool repels = std::abs(fixed.multiplier) > 1.001;
            pen_.dot(place_of(fixed.point), 0.008, {fixed_colour}, repels);
            pen_.next_layer();
        }
    }

    // The text stands above and to the right of its point, clear of any dot there.
    void add_label(const MarkedLabel& label) {
        const Offset point = place_in_view(label.point);
        const double gap = 0.008 * pen_.boldness();
        pen_.text(label.text, {point.x + gap, point.y + gap + pen_.letter_height() / 2},
                  Drawing::Align::left, {.own = label.colour});
    }

private:
    // Pulls a far point in to the distance `reach_`, in the same direction.
    [[nodiscard]] Offset near_enough(Offset place) const {
        const double distance = std::hypot(place.x, place.y);
        if (!std::isfinite(distance)) return {reach_, 0};
        return distance < reach_
                   ? place
                   : Offset{place.x * (reach_ / distance), place.y * (reach_ / distance)};
    }

    [[nodiscard]] Offset place_in_view(Complex<double> z) const {
        return near_enough(to_view_({z.re, z.im}));
    }

    // With every digit, so it is right at any depth.
    [[nodiscard]] Offset place_in_view(const DecimalPoint& point) const {
        return near_enough(map_between({point, scene_.view.span}, scene_.view).shift);
    }

    void join(const std::vector<Offset>& places, const Pen::Colour& colour) {
        const auto is_far = [&](Offset place) {
            return std::hypot(place.x, place.y) > 0.99 * reach_;
        };
        std::vector<Offset> line;
        for (const Offset place : places) {
            // Between two far points, a line would cross the picture where the true one does not.
            if (!line.empty() && is_far(line.back()) && is_far(place)) {
                pen_.line(line, colour);
                line.clear();
            }
            line.push_back(place);
        }
        pen_.line(line, colour);
        pen_.next_layer();
    }

    void add_dots(const std::vector<Offset>& places, double radius, const Pen::Colour& colour) {
        for (const Offset place : places) pen_.dot(place, radius, colour);
        pen_.next_layer();
    }

    const Scene& scene_;
    Pen& pen_;
    double reach_;
    ViewMap to_view_;
};

void add_marks_of_points(Pen& pen, const Scene& scene, Size picture,
                         const std::atomic<bool>& cancel) {
    const Marks& marks = scene.marks;
    const Job job = make_job(scene, picture, Precision::float64, false);
    if (job.program && job.program->projects) {
        if (!marks.orbits.empty() || marks.fixed_points || !marks.labels.empty())
            pen.warn("Orbits, labels and fixed points are not drawn under a projection.");
        return;
    }
    PointMarker marker(scene, pen);
    for (const MarkedOrbit& orbit : marks.orbits) marker.add_orbit(orbit, cancel);
    if (marks.fixed_points && scene.formula.plane == Plane::parameter) {
        pen.warn("Fixed points are not drawn in the parameter plane, where each c has its own.");
    } else if (marks.fixed_points) {
        marker.add_fixed_points(job);
    }
    for (const MarkedLabel& label : marks.labels) marker.add_label(label);
}

}  // namespace

bool has_shapes(const Scene& scene) {
    return scene.marks.any() || may_have_cusps(scene);
}

Drawing drawing_of(const Scene& scene, Size picture, const std::atomic<bool>& cancel) {
    if (scene.formula.sphere.shown || !has_shapes(scene)) {
        Drawing drawing{globe_of(scene), {}, {}};
        if (scene.marks.any()) drawing.warnings.add("Marks are not drawn on the sphere.");
        return drawing;
    }
    Pen pen(scene, picture);
    add_cusps(pen, scene, picture, cancel);
    if (scene.marks.axes) add_axes(pen, scene.view);
    if (scene.marks.scale) add_scale(pen, scene.view);
    pen.next_layer();
    add_ray_marks(pen, scene, picture, cancel);
    add_marks_of_points(pen, scene, picture, cancel);
    return pen.finish();
}

}  // namespace juliascope
