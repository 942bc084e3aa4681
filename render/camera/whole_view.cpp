// A set is framed by landmarks that are spread all over it. Those of a Julia set are its periodic
// points, and those of a parameter plane are the values of c at which a start is periodic.
#include "render/camera/whole_view.h"

#include <fmt/format.h>

#include <algorithm>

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
        const bool is_bounded = analysis.formula.ending != Ending::converge;
        for (int period = 1; period <= (is_bounded ? 4 : 2); ++period) {
            // Until two landmarks show the scale, seeds are tried at every scale.
            const bool knows_scale = points.size() > 1 || !program.c_varies;
            for (int i = 0; i < 24; ++i) {
                const double share = knows_scale ? 0.3 * std::sqrt(i + 1.0)
                                                 : std::pow(4, i % 2 == 0 ? i / 2 : -i / 2);
                add_from(middle_ + spiral_point(size_ * share, i + period), period,
                         knows_scale ? size_ : share);
            }
            measure(analysis.is_rational);
        }
    }

    std::vector<Point> points;

private:
    void add_from(Point seed, int period, double scale) {
        const auto miss = [&](Point point) {
            const Point first = start_(point, c_);
            Point z = first;
            for (int i = 0; i < period; ++i) z = step_(z, start_[1]);
            return z - first;
        };
        const std::optional<Point> found = root_near(miss, seed, scale);
        const auto is_it = [&](Point known) { return std::abs(known - *found) < 1e-4 * scale; };
        if (found && std::ranges::none_of(points, is_it)) points.push_back(*found);
    }

    // Keeps those that belong together. Other steps than rational ones have them without end.
    void measure(bool is_rational) {
        if (points.empty()) return;
        const auto sort_from = [&](Point origin) {
            std::ranges::sort(points, {}, [=](Point z) { return std::abs(z - origin); });
        };
        if (!is_rational) {
            sort_from(0);
            points.resize(std::min<std::size_t>(points.size(), 16));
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

View view_around(const std::vector<Point>& points, double margin) {
    if (points.size() < 2) return {};
    const auto [left, right] = std::ranges::minmax(points, {}, [](Point z) { return z.real(); });
    const auto [bottom, top] = std::ranges::minmax(points, {}, [](Point z) { return z.imag(); });
    // Most pictures are at least a third wider than high.
    const double size = std::max((right.real() - left.real()) / 1.25, top.imag() - bottom.imag());
    const bool default_will_do = size > 0.9 && std::max(-left.real(), right.real()) < 2.3 &&
                                 std::max(-bottom.imag(), top.imag()) < 1.8;
    if (default_will_do || !(size > 1e-100 && size * margin < 1e9)) return {};

    // Round numbers keep the view still while a parameter is dragged a little.
    const double span = std::exp2(std::ceil(3 * std::log2(size * margin)) / 3);
    View view{{}, Decimal(fmt::format("{:.1e}", span))};
    const long place = view.span.magnitude() - 1;
    const auto middle = [&](double low, double high) {
        return BigFloat(std::abs(low + high) < span / 8 ? 0 : (low + high) / 2).to_place(place);
    };
    view.center = {middle(left.real(), right.real()), middle(bottom.imag(), top.imag())};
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
        const Landmarks landmarks(*traits.analysis, *traits.program,
                                  {scene.c.re.to_double(), scene.c.im.to_double()},
                                  {scene.k.re.to_double(), scene.k.im.to_double()});
        return view_around(landmarks.points, traits.escapes ? 1.3 : 1.6);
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
