// A set is framed by landmarks that are spread all over it. Those of a Julia set are its periodic
// points, and those of a parameter plane are the values of c at which a start is periodic.
#include "render/camera/whole_view.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "render/dynamics/analysis.h"
#include "render/dynamics/remembered.h"
#include "render/dynamics/sampler.h"
#include "render/dynamics/traits.h"
#include "render/numbers/big_float.h"
#include "render/scene/named_formulas.h"

namespace juliascope {
namespace {

using Point = Sampler::Point;

class Landmarks {
public:
    Landmarks(const Analysis& analysis, const Program& program, Point c, Point k)
        : step_(analysis.formula.step, k),
          start_(
              [&](const VariableValues& in) {
                  const auto [z, own_c] = first_z_and_c(
                      analysis.formula, {steady(in[0]), steady(constant_in_graph_of(in[0], 0)),
                                         steady(in[2]), steady(in[3])});
                  return std::vector{z.value, own_c.value};
              },
              k),
          c_(c) {
        const Coordinates& coordinates = program.coordinates;
        middle_ = program.c_varies ? 0 : Point(coordinates.center.re, coordinates.center.im);
        size_ = program.c_varies ? 1 : coordinates.scale;
        // With no escape the set may reach to infinity, and the first few landmarks show its heart.
        const bool is_bounded = analysis.formula.ending != Ending::converge;
        for (int period = 1; period <= 4 && (is_bounded || points.size() < 3); ++period) {
            // Until two landmarks show the scale, seeds are tried at every scale.
            const bool knows_scale =
                points.size() > 1 || (period == 1 && !(program.c_varies && analysis.is_rational));
            // Starts that are solved for are costly. Each period then gets only a few seeds.
            for (int i = 0; i < 24 && step_.work() + start_.work() < 1.2e6 * period; ++i) {
                const double share = knows_scale ? 0.3 * std::sqrt(i + 1.0)
                                                 : std::pow(4, i % 2 == 0 ? i / 2 : -i / 2);
                add_from(middle_ + spiral_point(size_ * share, i + period), period,
                         knows_scale ? size_ : share);
            }
            measure(analysis.is_rational, 1 + 2 * static_cast<std::size_t>(period * period));
        }
    }

    // Whether orbits from all around a view's edge escape at about the same count.
    bool is_calm_around(Point center, double span) {
        int least = calm_steps;
        int most = 0;
        for (int i = 0; i < 32 && most < calm_steps; ++i) {
            const Point way = std::polar(1.0, std::numbers::pi * i / 16);
            const double to_edge =
                0.5 * span / std::max(std::abs(way.real()) / 1.25, std::abs(way.imag()));
            Point z = start_(center + to_edge * way, c_);
            int count = 0;
            for (; count < calm_steps && std::abs(z) < usual_escape_radius; ++count)
                z = step_(z, start_[1]);
            least = std::min(least, count);
            most = std::max(most, count);
        }
        return most < calm_steps && most <= least + 4;
    }

    std::vector<Point> points;

private:
    static constexpr int calm_steps = 24;

    void add_from(Point seed, int period, double scale) {
        const auto miss = [&](Point point) {
            const Point first = start_(point, c_);
            Point z = first;
            for (int i = 0; i < period; ++i) z = step_(z, start_[1]);
            return z - first;
        };
        const std::optional<Point> found = root_near(miss, seed, scale);
        const auto is_it = [&](Point known) { return std::abs(known - *found) < 1e-4 * scale; };
        if (!found || std::ranges::any_of(points, is_it)) return;
        // Far out, a miss can also fade away without any root.
        const double beside = std::abs(miss(*found + 1e-3 * scale));
        if (beside > 1e-12 * std::abs(start_(*found, c_)) && std::abs(miss(*found)) < 1e-2 * beside)
            points.push_back(*found);
    }

    // Keeps those that belong together. Other steps than rational ones have them without end.
    void measure(bool is_rational, std::size_t most_endless) {
        if (points.empty()) return;
        const auto sort_from = [&](Point origin) {
            std::ranges::sort(points, {}, [=](Point z) { return std::abs(z - origin); });
        };
        if (!is_rational) {
            sort_from(0);
            points.resize(std::min(points.size(), most_endless));
        }
        const auto median = [&](double (*part)(Point)) {
            std::ranges::sort(points, {}, part);
            return part(points[points.size() / 2]);
        };
        middle_ = {median([](Point z) { return z.real(); }),
                   median([](Point z) { return z.imag(); })};
        sort_from(middle_);
        if (points.size() < 2) return;
        const double usual = std::abs(points[points.size() * 2 / 3] - middle_);
        std::erase_if(points, [&](Point z) { return std::abs(z - middle_) > 4 * usual; });
        size_ = std::abs(points.back() - middle_);
    }

    Sampler step_;
    Sampler start_;
    Point c_;
    Point middle_;
    double size_;
};

View view_around(Landmarks& landmarks, double margin) {
    const std::vector<Point>& points = landmarks.points;
    if (points.size() < 2) return {};
    const auto [left, right] = std::ranges::minmax(points, {}, [](Point z) { return z.real(); });
    const auto [bottom, top] = std::ranges::minmax(points, {}, [](Point z) { return z.imag(); });
    // Most pictures are at least a third wider than high.
    const double size = std::max((right.real() - left.real()) / 1.25, top.imag() - bottom.imag());
    const bool default_will_do = size > 0.9 && std::max(-left.real(), right.real()) < 2.3 &&
                                 std::max(-bottom.imag(), top.imag()) < 1.8;
    if (default_will_do || !(size > 1e-100 && size * margin < 1e8)) return {};

    // Round numbers keep the view still while a parameter is dragged a little.
    double span = std::exp2(std::ceil(3 * std::log2(size * margin)) / 3);
    // The set may reach beyond its landmarks. If it has no end, the first view is kept.
    const Point center((left.real() + right.real()) / 2, (bottom.imag() + top.imag()) / 2);
    for (int thirds = 0; thirds <= 6; ++thirds) {
        if (!landmarks.is_calm_around(center, span * std::exp2(thirds / 3.0))) continue;
        span *= std::exp2(thirds / 3.0);
        break;
    }
    View view{{}, Decimal(fmt::format("{:.1e}", span))};
    const long place = view.span.magnitude() - 1;
    const auto round = [&](double part) {
        return BigFloat(std::abs(part) < span / 16 ? 0 : part).to_place(place);
    };
    view.center = {round(center.real()), round(center.imag())};
    return view;
}

}  // namespace

View framed_view(const Scene& scene) {
    if (is_projected(scene.formula)) return {};
    Scene plain_scene;
    plain_scene.formula = scene.formula;
    plain_scene.c = scene.c;
    plain_scene.k = scene.k;
    return remembered(Subject(plain_scene), [&]() -> View {
        const Traits traits = traits_of(plain_scene);
        if (!traits.program) return {};
        Landmarks landmarks(*traits.analysis, *traits.program,
                            {scene.c.re.to_double(), scene.c.im.to_double()},
                            {scene.k.re.to_double(), scene.k.im.to_double()});
        return view_around(landmarks, traits.escapes ? 1.3 : 1.6);
    });
}

View whole_view(const Scene& scene) {
    if (is_projected(scene.formula)) return {};
    const NamedFormula* named = named_formula_like(scene.formula);
    return named != nullptr ? named->view_of(scene.formula.plane) : framed_view(scene);
}

View whole_view(const Scene& scene, Plane plane) {
    Scene other;
    other.formula = in_plane(scene.formula, plane);
    other.c = scene.c;
    other.k = scene.k;
    return whole_view(other);
}

}  // namespace juliascope
