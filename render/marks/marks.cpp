#include "render/marks/marks.h"

#include "render/dynamics/attraction.h"
#include "render/marks/orbit_points.h"
#include "render/plan/planner.h"

namespace juliascope {
namespace {

constexpr Rgb rim_colour{12, 14, 22};
constexpr Rgb orbit_colour{110, 235, 160};
constexpr Rgb cycle_colour{255, 205, 70};
constexpr Rgb fixed_colour{255, 110, 130};

class MarkDrawer {
public:
    MarkDrawer(const Scene& scene, Offset corner)
        : scene_(scene),
          reach_(50 * std::hypot(corner.x, corner.y)),
          to_view_(map_between({{}, Decimal("1")}, scene.view)) {}

    // Each kind of mark lies over the last, rim and all.
    void add(const Strokes& strokes) {
        for (const Stroke& stroke : strokes)
            drawing.strokes.push_back(
                {stroke.from, stroke.to, stroke.radius + thin_stroke, rim_colour});
        drawing.strokes.insert(drawing.strokes.end(), strokes.begin(), strokes.end());
    }

    void add_orbit(const DecimalPoint& start, const std::atomic<bool>& cancel) {
        Scene of_point = scene_;
        of_point.view.center = start;
        const Offset first = near_enough(map_between({start, scene_.view.span}, scene_.view).shift);
        std::vector<Offset> places;
        for (const Complex<double> z : orbit_of(of_point, cancel))
            places.push_back(place_in_view(z));
        if (scene_.formula.plane == Plane::dynamic && !places.empty()) places.front() = first;
        add_path(places, {255, 255, 255}, orbit_colour, 0.004);
        add({{first, first, 0.007, orbit_colour}});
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
            std::vector<Offset> places{place_of(cycle.point)};
            map.put(cycle.point, cycle.before);
            for (int i = 0; i < cycle.period; ++i) places.push_back(place_of(map.step()));
            if (cycle.period > 1) add_path(places, cycle_colour, cycle_colour, 0.006);
        }

        // A fixed point that repels is drawn hollow.
        for (const Dynamics::Cycle& fixed : map.fixed_points()) {
            const Offset place = place_of(fixed.point);
            add({{place, place, 0.008, fixed_colour}});
            if (std::abs(fixed.multiplier) > 1.001) add({{place, place, 0.0035, rim_colour}});
        }
    }

    Drawing drawing;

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

    void add_path(const std::vector<Offset>& places, Rgb line, Rgb dot, double radius) {
        Strokes lines;
        Strokes dots;
        for (std::size_t i = 0; i < places.size(); ++i) {
            // Between two far points, a line would cross the picture where the true one does not.
            const auto is_near = [&](std::size_t at) {
                return std::hypot(places[at].x, places[at].y) < 0.99 * reach_;
            };
            if (i > 0 && (is_near(i - 1) || is_near(i)))
                lines.push_back({places[i - 1], places[i], thin_stroke, line});
            dots.push_back({places[i], places[i], radius, dot});
        }
        add(lines);
        add(dots);
    }

    const Scene& scene_;
    double reach_;
    ViewMap to_view_;
};

}  // namespace

Drawing drawing_of(const Scene& scene, Size picture, const std::atomic<bool>& cancel) {
    const Marks& marks = scene.marks;
    if (marks == Marks()) return {};
    const Offset corner = offset_of(picture.width, 0, picture);
    MarkDrawer drawer(scene, corner);
    Strokes rulers;
    if (marks.axes) add_axes(rulers, scene.view, corner);
    if (marks.scale) add_scale(rulers, scene.view, corner);
    drawer.add(rulers);

    const Job job = make_job(scene, picture, Precision::float64, false);
    std::string& warning = drawer.drawing.warning;
    if (job.program && job.program->projects) {
        if (marks.orbit || marks.fixed_points)
            warning = "Orbits and fixed points are not drawn under a projection.";
        return drawer.drawing;
    }
    if (marks.orbit) drawer.add_orbit(*marks.orbit, cancel);
    if (marks.fixed_points && scene.formula.plane == Plane::parameter) {
        warning = "Fixed points are not drawn in the parameter plane, where each c has its own.";
    } else if (marks.fixed_points) {
        drawer.add_fixed_points(job);
    }
    return drawer.drawing;
}

}  // namespace juliascope
