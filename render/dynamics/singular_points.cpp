// The half of critical_points.h that searches, since the step is not rational.
#include <algorithm>
#include <numbers>

#include "render/dynamics/critical_points.h"
#include "render/dynamics/sampler.h"

namespace juliascope {
namespace {

using Point = Sampler::Point;

// Values of c with nothing special about them. A critical point is followed from one to the next.
constexpr std::array<Point, 3> some_c{{{0.731, 0.419}, {1.207, 0.583}, {0.947, 1.063}}};

// The step's derivatives in z, rightwards and upwards.
class Slopes {
public:
    Slopes(const Typed& step, Point k)
        : values_(
              [&](const VariableValues& in) {
                  const auto along = [&](double re, double im) {
                      return translate(step, {Dual{in[0], constant_in_graph_of(in[0], re, im)},
                                              steady(in[1]), steady(in[2]), steady(in[3])})
                          .rate;
                  };
                  return std::vector{along(1, 0), along(0, 1)};
              },
              k) {}

    // Only an isolated critical point counts: a step may also be flat all around, as exp is far to
    // the left.
    std::optional<Point> critical_point_near(Point guess, Point c) {
        const auto point = root_near([&](Point z) { return values_(z, c); }, guess, 1);
        if (!point) return std::nullopt;
        const double around =
            steepness(*point + 0.01 * (1 + std::abs(*point)) * Point(0.8, 0.6), c);
        return steepness(*point, c) < 1e-3 * around ? point : std::nullopt;
    }

    std::optional<Point> followed(std::optional<Point> point, Point from, Point to) {
        constexpr int stages = 8;
        for (int i = 1; i <= stages && point; ++i)
            point = critical_point_near(*point, from + (to - from) * (1.0 * i / stages));
        return point;
    }

private:
    double steepness(Point z, Point c) {
        const double rightwards = std::abs(values_(z, c));
        return rightwards + std::abs(values_[1]);
    }

    Sampler values_;
};

// A critical point that has no simple formula is followed from some_c[0] to each pixel's c, by
// Newton's method. The way is a spiral that keeps clear of c = 0, where many of them run off to
// infinity. Gives the point, and the squared length of one more step.
std::pair<Value, Real> followed_to(Value c, Value k, Point first, const Typed& derivative) {
    constexpr int stages = 24;
    const Value from = constant_in_graph_of(c, some_c[0].real(), some_c[0].imag());
    const Value way = log(c / from);
    const Value start = parameter_in_graph_of(c, first.real(), first.imag());
    const Real one = c.re.constant(1);
    const auto round = [&](std::vector<Real>& parts, Real number) {
        const Real share = number * number.constant(1.0 / stages);
        const Value z{parts[0], parts[1]};
        const Value on_the_way = from * exp(way * real_value(if_less(share, one, share, one)));
        const Dual slope = translate(
            derivative, {Dual{z, real_value(one)}, steady(z), steady(on_the_way), steady(k)});
        const Value move = slope.value / slope.rate;
        parts = {z.re - move.re, z.im - move.im, squared_modulus(move)};
        return if_less(share, one, one, parts[2] - number.constant(1e-11));
    };
    const std::vector<Real> end = c.re.builder->loop({start.re, start.im, one}, 3 * stages, round);
    return {{end[0], end[1]}, end[2]};
}

// Critical points that followed_to() tracks may swap places, and so are one family. If Newton's
// method loses one, another of the family stands in, since the orbit of a point that is not
// critical would mislead.
StartFamily followed_to_each_c(const std::vector<Point>& firsts, const Typed& derivative) {
    StartFamily family{[=](const VariableDuals& variables) {
        std::vector<std::pair<Value, Real>> ends(firsts.size());
        std::ranges::transform(firsts, ends.begin(), [&](Point first) {
            return followed_to(variables[2].value, variables[3].value, first, derivative);
        });
        const auto or_else = [](const std::pair<Value, Real>& end, Value other) {
            return if_less(real_value(end.second), constant_in_graph_of(other, 1e-7), end.first,
                           other);
        };
        Value nearest = ends.back().first;
        for (std::size_t i = ends.size(); i-- > 0;) nearest = or_else(ends[i], nearest);
        std::vector<Dual> points(ends.size());
        std::ranges::transform(ends, points.begin(),
                               [&](const auto& end) { return steady(or_else(end, nearest)); });
        return points;
    }};
    while (family.followed.size() < firsts.size())
        family.followed.push_back(family.followed.size());
    return family;
}

// The a + b·shape(c) that fits the places of a critical point at some_c, if there is one.
std::optional<Tree> fitted(const std::array<Point, 3>& places, const Tree& shape) {
    Sampler value(shape.typed(), 0);
    const std::array<Point, 3> x{value(0, some_c[0]), value(0, some_c[1]), value(0, some_c[2])};
    const Point b = (places[1] - places[0]) / (x[1] - x[0]);
    const Point a = places[0] - b * x[0];
    if (!(std::abs(a + b * x[2] - places[2]) < 1e-7 * std::abs(places[2]))) return std::nullopt;
    return Tree(big_point(std::abs(a) < 1e-9 ? 0 : a)) + Tree(big_point(b)) * shape;
}

// The step's values at far points around which it no longer changes. The way there may turn with c.
std::vector<StartFamily> asymptotic_values(const Typed& step, Point k) {
    Sampler next(step, k);
    std::vector<StartFamily> values;
    std::vector<Point> known;  // What they are at some_c[0].
    for (int way = 0; way < 16; ++way) {
        const bool turns = way >= 8;
        const auto is_limit = [&](Point far) {
            // One of these eight values of c puts c·z or z on an axis, which is where a limit such
            // as that of tan jumps from one value to another.
            return std::ranges::all_of(std::array{0, 1, 2, 3, 4, 5, 6, 7}, [&](int eighth) {
                const Point c = std::polar(1.137, std::numbers::pi * eighth / 4);
                const Point z = turns ? far / c : far;
                const Point value = next(z, c);
                return std::abs(next(z * Point(1.1, 0.05), c) - value) <
                       1e-12 * (1 + std::abs(value));
            });
        };
        for (const double radius : {5e3, 50.0, 5e5, 1e15}) {
            const Point far = std::polar(radius, std::numbers::pi * way / 4);
            if (!is_limit(far)) continue;
            const Point value = next(turns ? far / some_c[0] : far, some_c[0]);
            if (std::ranges::any_of(known, [&](Point z) { return std::abs(z - value) < 1e-10; }))
                break;
            known.push_back(value);
            // 0 may well be a fixed point, which a start that is merely tiny would leave.
            if (std::abs(value) < 1e-14) {
                values.push_back(start_at(Point(0)));
                values.back().exact_point = Tree(0).typed();
                break;
            }
            const Tree point =
                turns ? Tree(big_point(far)) / Tree(Term::c) : Tree(big_point(far), false);
            values.push_back({[step, point = point.typed()](VariableDuals variables) {
                variables[0] = translate(point, variables);
                variables[1] = steady(constant_in_graph_of(variables[0].value, 0));
                return std::vector{translate(step, variables)};
            }});
            values.back().exact_point = point.typed();
            values.back().steps_first = true;
            break;
        }
    }
    return values;
}

}  // namespace

std::vector<Point> critical_points_near_zero(const Typed& step, Point c, Point k) {
    constexpr std::size_t most_kept = 12;
    Slopes slopes(step, k);
    std::vector<Point> found;
    for (int i = 0; i < 32; ++i) {
        const double radius = i == 0   ? 0
                              : i < 24 ? 0.3 * std::pow(1.17, i)
                                       : std::pow(100, i - 27.5);
        const std::optional<Point> point = slopes.critical_point_near(spiral_point(radius, i), c);
        const auto is_it = [&](Point known) {
            return std::abs(known - *point) < 1e-5 + 1e-4 * std::abs(known);
        };
        if (point && std::abs(*point) < 1e8 && std::ranges::none_of(found, is_it)) {
            const auto tidy = [&](double part) { return std::abs(part) < 1e-12 ? 0 : part; };
            found.emplace_back(tidy(point->real()), tidy(point->imag()));
        }
    }
    sort_nearest_first(found);
    found.resize(std::min(found.size(), most_kept));
    return found;
}

std::vector<StartFamily> singular_points_of(const Typed& step, Point k) {
    Slopes slopes(step, k);
    const std::optional<Tree> derivative = derivative_of(Tree::of_nodes(step).back());
    std::vector<StartFamily> starts =
        derivative ? asymptotic_values(step, k) : std::vector<StartFamily>();
    std::vector<Point> unfitted;
    for (const Point first : critical_points_near_zero(step, some_c[0], k)) {
        const std::optional<Point> second = slopes.followed(first, some_c[0], some_c[1]);
        const std::optional<Point> third = slopes.followed(second, some_c[1], some_c[2]);
        if (!second || !third) continue;
        const Tree c(Term::c);
        if (std::abs(*second - first) + std::abs(*third - first) < 1e-5 * (1 + std::abs(first))) {
            starts.push_back(start_at(first));
        } else if (const auto line = fitted({first, *second, *third}, c)) {
            starts.push_back(start_at(line->typed()));
        } else if (const auto inverse = fitted({first, *second, *third}, 1 / c)) {
            starts.push_back(start_at(inverse->typed()));
        } else {
            unfitted.push_back(first);
        }
    }
    if (derivative && !unfitted.empty())
        starts.push_back(followed_to_each_c(unfitted, derivative->typed()));
    return starts;
}

}  // namespace juliascope
