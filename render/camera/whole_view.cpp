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
                  // The parameter plane has no use for the input c, so that numbers the start.
                  const auto [z, own_c] =
                      first_z_and_c(analysis.formula,
                                    {steady(in[0]), steady(in[2]), steady(in[2]), steady(in[3])});
                  return std::vector{z.value, own_c.value};
              },
              k),
          c_(program.c_varies ? 0 : c),
          starts_(std::clamp(static_cast<int>(program.families.size()), 1, 4)) {
        const Coordinates& coordinates = program.coordinates;
        if (!program.c_varies) {
            middle_ = {coordinates.center.re, coordinates.center.im};
            size_ = coordinates.scale;
        }
        // With no escape the set may reach to infinity, and the first few landmarks show its heart.
        const bool is_bounded = analysis.formula.ending != Ending::converge;
        for (std::size_t i = 0; i < analysis.seeds.size() && analysis.is_rational && !is_bounded;
             ++i)
            points.push_back(middle_ + size_ * analysis.seeds[i]);
        for (int period = 1; period <= 4 && (is_bounded || period == 1 || points.size() < 3);
             ++period) {
            // Until two landmarks show the scale, seeds are tried at every scale.
            const int first_doubt = !analysis.is_rational ? 3 : program.c_varies ? 1 : 2;
            add_of_period(period, points.size() > 1 || period < first_doubt);
            measure(analysis.is_rational ? SIZE_MAX
                                         : 1 + 2 * static_cast<std::size_t>(period * period));
        }
    }

    // Whether orbits from all around a view's edge escape at about the same count.
    bool is_calm_around(Point center, double span) {
        constexpr int patience = 24;
        int least = patience;
        int most = 0;
        for (int i = 0; i < 32 && most < patience && most <= least + 4; ++i) {
            const Point way = std::polar(1.0, std::numbers::pi * (i * 13 % 32) / 16);
            const double to_edge =
                0.5 * span / std::max(std::abs(way.real()) / 1.25, std::abs(way.imag()));
            int count = 0;
            for (int start = 0; start < starts_; ++start) {
                Point z = start_(center + to_edge * way, c_ + 1.0 * start);
                int own = 0;
                for (; own < patience && std::abs(z) < usual_escape_radius; ++own)
                    z = step_(z, start_[1]);
                count = std::max(count, own);
            }
            least = std::min(least, count);
            most = std::max(most, count);
        }
        return most < patience && most <= least + 4;
    }

    // Starts that are solved for are costly, so the work is counted.
    [[nodiscard]] bool has_worked(double millions) const {
        return step_.work() + start_.work() > 1e6 * millions;
    }

    std::vector<Point> points;

private:
    void add_of_period(int period, bool knows_scale) {
        for (int i = 0; i < 24 && !has_worked(period); ++i) {
            const double share =
                knows_scale ? 0.3 * std::sqrt(i + 1.0) : std::pow(4, i % 2 == 0 ? i / 2 : -i / 2);
            add_from(middle_ + spiral_point(size_ * share, i + period), period,
                     knows_scale ? size_ : size_ * share);
        }
    }

    void add_from(Point seed, int period, double scale) {
        const auto miss = [&](Point point) {
            const Point first = start_(point, c_);
            Point z = first;
            for (int i = 0; i < period; ++i) z = step_(z, start_[1]);
            return z - first;
        };
        const std::optional<Point> found = root_near(miss, seed, scale);
        if (!found) return;
        // Far out, a miss can also fade away without any root.
        const double left = std::abs(miss(*found)) + 1e-14 * std::abs(start_(*found, c_));
        if (!(left < 1e-2 * std::abs(miss(*found + 1e-2 * scale)))) return;

        // A multiple root is found only roughly. Between two that are the same, nothing rises.
        const auto distance = [&](Point known) { return std::abs(known - *found); };
        const Point nearest = points.empty() ? HUGE_VAL : std::ranges::min(points, {}, distance);
        if (points.empty() ||
            (distance(nearest) > 1e-4 * scale &&
             std::abs(miss(0.43 * nearest + 0.57 * *found)) > 8 * (left + std::abs(miss(nearest)))))
            points.push_back(*found);
    }

    // Keeps those that belong together, and at most the `most` that are nearest to 0.
    void measure(std::size_t most) {
        if (points.empty()) return;
        const auto sort_from = [&](Point origin) {
            std::ranges::sort(points, {}, [=](Point z) { return std::abs(z - origin); });
        };
        sort_from(0);
        points.resize(std::min(points.size(), most));
        const auto median = [&](double (*part)(Point)) {
            std::ranges::sort(points, {}, part);
            return part(points[points.size() / 2]);
        };
        middle_ = {median([](Point z) { return z.real(); }),
                   median([](Point z) { return z.imag(); })};
        sort_from(middle_);
        const double usual = std::abs(points[points.size() * 2 / 3] - middle_);
        if (usual == 0) return;
        std::erase_if(points, [&](Point z) { return std::abs(z - middle_) > 4 * usual; });
        size_ = std::abs(points.back() - middle_);
    }

    Sampler step_;
    Sampler start_;
    Point c_;
    int starts_;
    Point middle_ = 0;
    double size_ = 1;
};

// Round numbers keep the view still while a parameter is dragged a little.
View round_view(Point center, double span) {
    View view{{}, Decimal(fmt::format("{:.1e}", std::exp2(std::ceil(3 * std::log2(span)) / 3)))};
    const auto round = [&](double part) {
        return BigFloat(std::abs(part) < span / 16 ? 0 : part).to_place(view.span.magnitude() - 1);
    };
    view.center = {round(center.real()), round(center.imag())};
    return view;
}

View view_around(Landmarks& landmarks, const Traits& traits) {
    std::vector<Point> points = landmarks.points;
    if (points.size() < 2) return {};
    // With an exponential the parameter plane's set has no end. Its middle is mostly at 0.
    const Program& program = *traits.program;
    if (program.c_varies && !traits.analysis->is_rational &&
        (program.has_own_size || !traits.escapes)) {
        const auto [nearest, farthest] =
            std::ranges::minmax(points, {}, [](Point z) { return std::abs(z); });
        if (std::abs(farthest) > 1.5 * std::abs(nearest)) {
            points.clear();
            for (const Point z : landmarks.points) {
                if (std::abs(z) <= 2 * std::max(std::abs(nearest), 1.6))
                    points.insert(points.end(), {z, -z});
            }
        }
    }
    const auto [left, right] = std::ranges::minmax(points, {}, [](Point z) { return z.real(); });
    const auto [bottom, top] = std::ranges::minmax(points, {}, [](Point z) { return z.imag(); });
    const Point center((left.real() + right.real()) / 2, (bottom.imag() + top.imag()) / 2);
    // Most pictures are at least a third wider than high.
    const double size = std::max((right.real() - left.real()) / 1.25, top.imag() - bottom.imag());
    const bool in_default_view =
        std::max(-left.real(), right.real()) < 2.3 && std::max(-bottom.imag(), top.imag()) < 1.8;
    const bool is_usable = size > 1e-100 && size < 1e7;
    if (!is_usable || (in_default_view && size > 0.9)) return {};

    // The set may reach beyond its landmarks, or have no end.
    const double span = size * (traits.escapes ? 1.3 : 1.6);
    const int tries = !traits.escapes                                   ? 0
                      : traits.analysis->is_rational && in_default_view ? 24
                                                                        : 7;
    for (int thirds = 0; thirds < tries && !landmarks.has_worked(8); ++thirds) {
        const double wider = span * std::exp2(thirds / 3.0);
        if (in_default_view && wider > 1.5 && wider < 3.2) return {};
        if (landmarks.is_calm_around(center, wider)) return round_view(center, wider);
    }
    // A few landmarks may lie close together by chance.
    const bool is_tiny =
        traits.analysis->is_rational ? !program.coordinates.is_identity() : span < 0.01;
    return in_default_view && !is_tiny ? View() : round_view(center, span);
}

}  // namespace

View framed_view(const Scene& scene) {
    if (is_projected(scene.formula)) return projected_view(scene.formula);
    Scene plain_scene;
    plain_scene.formula = scene.formula;
    plain_scene.c = scene.c;
    plain_scene.k = scene.k;
    return remembered(Subject(plain_scene), [&]() -> View {
        const Traits traits = traits_of(plain_scene);
        if (!traits.program) return {};
        Landmarks landmarks(*traits.analysis, *traits.program, nearest_double(scene.c),
                            nearest_double(scene.k));
        return view_around(landmarks, traits);
    });
}

View whole_view(const Scene& scene) {
    if (is_projected(scene.formula)) return projected_view(scene.formula);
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
