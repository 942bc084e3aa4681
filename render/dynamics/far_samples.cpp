// The half of infinity.h that samples a step, since it is not rational.
#include <algorithm>
#include <numbers>

#include "render/dynamics/infinity.h"
#include "render/dynamics/sampler.h"

namespace juliascope {
namespace {

using Point = Sampler::Point;

// exp(u) is taken to have left for good where the real part of u is above this.
constexpr double leaving_exponent = 50;

bool depends_on_z(const Expression::Node& node) {
    return (node.uses & variables(Term::z)) != 0;
}

// Whether the step is z - p/q, where p and q both depend on z.
bool subtracts_a_quotient(const Expression& step) {
    if (step.root().term != Term::subtract || step.operand(step.root(), 0).term != Term::z)
        return false;
    const Expression::Node& quotient = step.operand(step.root(), 1);
    return quotient.term == Term::divide && depends_on_z(step.operand(quotient, 0)) &&
           depends_on_z(step.operand(quotient, 1));
}

// Whether the step shrinks a large |z| by a factor from 0.3 to 0.99, for a small and a large c.
bool draws_far_points_in(const Typed& step) {
    Sampler next(step, 1);
    constexpr double far = 1e6;
    for (const Point c : {Point(0.37, 0.21), Point(1.63, -0.42)}) {
        for (const double angle : {0.3, 1.9, 3.6, 5.1}) {
            const double share = std::abs(next(std::polar(far, angle), c)) / far;
            const bool drawn_in = share > 0.3 && share < 0.99;
            if (!drawn_in) return false;
        }
    }
    return true;
}

// The axes are among these points, since that is where a sine stays small.
std::vector<Point> far_circle(double radius) {
    std::vector<Point> points;
    for (int i = 0; i < 16; ++i) points.push_back(std::polar(radius, std::numbers::pi * i / 8));
    return points;
}

// The logarithm of each exponential that the step has, and of its reciprocal, as real parts.
std::vector<Tree> exponents_of(const Typed& step) {
    std::vector<Tree> exponents;
    for (const Tree& tree : Tree::of_nodes(step)) {
        if (tree->operands.empty() || !tree->operands.back().has_z()) continue;
        const Term term = tree->term;
        Tree argument = tree->operands.back();
        if (term == Term::power) argument = argument * Tree(Term::log, {tree->operands[0]});
        const bool is_wave = term == Term::sin || term == Term::cos;
        if (!is_wave && term != Term::exp && term != Term::sinh && term != Term::cosh &&
            term != Term::power)
            continue;
        const Tree part(is_wave ? Term::im : Term::re, {argument});
        exponents.insert(exponents.end(), {part, -part});
    }
    return exponents;
}

class FarSamples {
public:
    FarSamples(const Typed& step, Point k)
        : exponents_(exponents_of(step)),
          values_(
              [&](const VariableValues& inputs) {
                  std::vector<Value> all{translate(step, inputs).back()};
                  for (const Tree& tree : exponents_)
                      all.push_back(translate(tree.typed(), inputs).back());
                  return all;
              },
              k),
          k_(k) {}

    // |next z| / |z|, which is infinite after an overflow.
    double stretch(Point z, Point c) {
        const double factor = std::abs(values_(z, c)) / std::abs(z);
        return std::isnan(factor) ? HUGE_VAL : factor;
    }

    // The largest of the exponents whose exponentials make the step huge. None if there are none,
    // or if the step throws points far out even where those are small.
    std::optional<Tree> leaving_exponents(Point c) {
        std::vector<std::array<int, 2>> small_and_huge(exponents_.size());
        for (int octave = -16; octave < 32; ++octave) {
            for (const Point z : far_circle(std::exp2(octave))) {
                const bool huge = stretch(z, c) * std::abs(z) > 1e9;
                for (std::size_t i = 0; i < exponents_.size(); ++i) {
                    const double exponent = values_[i + 1].real();
                    if (exponent > 40 && exponent < 200) ++small_and_huge[i].at(huge ? 1 : 0);
                }
            }
        }
        std::optional<Tree> largest;
        const auto leaves = [&](std::size_t i) {
            return small_and_huge[i][1] > small_and_huge[i][0];
        };
        for (std::size_t i = 0; i < exponents_.size(); i += 2) {
            if (!leaves(i) && !leaves(i + 1)) continue;
            largest = most_of(largest.value_or(0), leaves(i) && leaves(i + 1)
                                                       ? Tree(Term::abs, {exponents_[i]})
                                                       : exponents_[leaves(i) ? i : i + 1]);
        }
        if (!largest) return std::nullopt;

        Sampler exponent(largest->typed(), k_);
        std::array<int, 2> kept_and_thrown{};
        for (const Point z : far_circle(1e6)) {
            if (exponent(z, c).real() < 5) ++kept_and_thrown.at(stretch(z, c) > 100 ? 1 : 0);
        }
        return kept_and_thrown[0] == 0 && kept_and_thrown[1] > 0 ? std::nullopt : largest;
    }

    [[nodiscard]] bool has_exponents() const { return !exponents_.empty(); }

private:
    std::vector<Tree> exponents_;
    Sampler values_;
    Point k_;
};

}  // namespace

bool looks_like_newton(const ParsedFormula& formula) {
    const Expression& step = formula.step.expression;
    const auto divides_by_z = [&](const Expression::Node& node) {
        return node.term == Term::divide && depends_on_z(step.operand(node, 1));
    };
    return formula.has_newton || subtracts_a_quotient(step) ||
           (std::ranges::any_of(step.nodes, divides_by_z) && draws_far_points_in(formula.step));
}

Infinity infinity_of(const ParsedFormula& formula, std::span<const Point> values_of_c, Point k) {
    if (looks_like_newton(formula)) return {Ending::converge};
    FarSamples far(formula.step, k);
    if (const auto exponent =
            far.has_exponents() ? far.leaving_exponents(values_of_c[0]) : std::nullopt) {
        const Tree lengthways = *exponent * (usual_escape_radius / leaving_exponent);
        return {.size = least_of(squared_modulus(Tree(Term::z)), raised(lengthways, 2))};
    }

    const auto stretches_at = [&](double radius) {
        std::pair<double, double> range{HUGE_VAL, 0};
        for (const Point c : values_of_c) {
            for (const Point z : far_circle(radius)) {
                const double factor = far.stretch(z * Point(0.9995, 0.03), c);
                range = {std::min(range.first, factor), std::max(range.second, factor)};
            }
        }
        return range;
    };
    constexpr double farthest = 1e14;
    constexpr double outwards = 1.0001;
    const auto [least, most] = stretches_at(farthest);
    // A step with a fold or a cut, such as Barnsley's, may draw far points in and have no
    // attractor.
    const bool is_smooth = !formula.step.expression.uses(Term::prev) &&
                           std::ranges::count(formula.step.expression.nodes, Term::choose,
                                              &Expression::Node::term) == 0 &&
                           derivative_of(Tree::of_nodes(formula.step).back()).has_value();
    if (most < (is_smooth ? outwards : 1e-6)) return {Ending::converge};

    Infinity result;
    for (double radius = farthest; least > outwards && radius >= usual_escape_radius;
         radius /= 10) {
        if (stretches_at(radius).first > outwards) continue;
        result.radius = 100 * radius;
        break;
    }
    return result;
}

}  // namespace juliascope
