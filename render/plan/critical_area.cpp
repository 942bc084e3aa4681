#include "render/plan/critical_area.h"

#include "render/dynamics/dynamics.h"
#include "render/plan/precision.h"

namespace juliascope {
namespace {

using Point = Dynamics::Point;

double cross(Point a, Point b) {
    return (std::conj(a) * b).imag();
}

// The orbits of the view's centre and of two points beside it, which give its shape at each step.
class MovingView {
public:
    explicit MovingView(const Job& job) {
        // So many pixels away, their distances keep a few digits.
        reach_ = std::max(1.0, 0x1p-44 * std::sqrt(1 + norm(job.center)) / job.shortest_step());
        const Point center(job.center.re, job.center.im);
        const Point right = reach_ * Point(job.pixel.re, job.pixel.im);
        const Point up = reach_ * Point(job.pixel_up.re, job.pixel_up.im);
        for (const Point point : {center, center + right, center + up}) {
            DirectOrbit<double> first{};
            first.z = plain(point);
            first.c = job.c;
            if (job.program) InterpretedSteps<double>(*job.program).start(first, job.k);
            orbits_.emplace_back(job.program.get(), job.c, job.k).put({first.z.re, first.z.im});
        }
    }

    void step() {
        for (Dynamics& orbit : orbits_) orbit.step();
    }
    [[nodiscard]] Dynamics& center() { return orbits_[0]; }
    // From one pixel to the next.
    [[nodiscard]] Point rightwards() const { return (orbits_[1].z() - orbits_[0].z()) / reach_; }
    [[nodiscard]] Point upwards() const { return (orbits_[2].z() - orbits_[0].z()) / reach_; }

    [[nodiscard]] double shortest_step() const {
        return std::abs(cross(rightwards(), upwards())) /
               std::max(std::abs(rightwards()), std::abs(upwards()));
    }

    // In pixels from the centre, rightwards and upwards.
    [[nodiscard]] Point place_of(Point z) const {
        const Point away = z - orbits_[0].z();
        return Point(cross(away, upwards()), cross(rightwards(), away)) /
               cross(rightwards(), upwards());
    }

private:
    double reach_;
    std::vector<Dynamics> orbits_;
};

// How many pixels from the point a step takes neighbours to within a rounding error of each other.
// The slope is measured where it is still large, and falls as a power of the distance.
double crushed_pixels(const Job& job, Point point, double spacing) {
    Dynamics map(job.program.get(), job.c, job.k);
    const auto image = [&](double distance) {
        map.put(point + distance * Point(0.8, 0.6));
        return map.step();
    };
    const Point value = image(0);
    const double error = epsilon_of(job) * std::max(std::abs(value), std::abs(point));
    const auto rise = [&](double distance) { return std::abs(image(distance) - value); };
    double distance = 1;
    while (distance > spacing && rise(distance / 4) > 0x1p-36 * std::abs(value)) distance /= 2;
    const double order = std::round(std::log2(rise(distance) / rise(distance / 2)));
    if (!(order >= 2)) return 0;
    const double slope = order * rise(distance) / distance;
    return distance * std::pow(error / spacing / slope, 1 / (order - 1)) / spacing;
}

}  // namespace

std::optional<Rect> area_around_critical_point(const Job& job) {
    if (job.program && job.program->c_varies) return std::nullopt;
    const Size image = job.image;
    const double most_steps =
        job.program ? 0x1p20 / (job.program->in_double.step.cost() + 12) : 0x1p16;
    MovingView view(job);
    for (std::uint32_t count = 0; count < job.max_iter && count < most_steps;
         ++count, view.step()) {
        const double spacing = view.shortest_step();
        const bool is_in_range = spacing < 1 && spacing > 1e-100;
        if (view.center().has_escaped(job.radius_squared) || !is_in_range) break;
        for (const Complex<double> point : job.critical_points) {
            const Point place = view.place_of({point.re, point.im});
            if (!(std::abs(place) < 4.0 * (image.width + image.height))) continue;
            const double reach = crushed_pixels(job, {point.re, point.im}, spacing);
            if (!(reach > 0)) continue;
            const auto within = [&](double middle, int length) {
                const auto edge = [&](double offset) {
                    return static_cast<int>(std::clamp<double>(length / 2.0 + offset, 0, length));
                };
                return std::pair{edge(middle - reach - 1), edge(middle + reach + 1)};
            };
            const auto [left, right] = within(place.real(), image.width);
            const auto [top, bottom] = within(-place.imag(), image.height);
            if (left == right || top == bottom) continue;
            return reach < 8 ? std::nullopt
                             : std::optional(Rect{left, top, {right - left, bottom - top}});
        }
    }
    return std::nullopt;
}

}  // namespace juliascope
