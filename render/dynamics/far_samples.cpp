// The half of infinity.h that samples a step, since it is not rational.
#include <algorithm>
#include <numbers>

#include "render/dynamics/coefficient.h"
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
    std::vector<Point> points(16);
    for (int i = 0; Point & point : points) point = std::polar(radius, std::numbers::pi * i++ / 8);
    return points;
}

// The logarithm of each exponential that the step has, and of its reciprocal.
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
        if (is_wave) argument = argument * Tree(big_point(Point(0, -1)), false);
        exponents.insert(exponents.end(), {argument, -argument});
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
        const Point next = values_(z, c);
        return is_finite(next) ? std::abs(next) / std::abs(z) : HUGE_VAL;
    }

    // The size that orbits escape by, if exponentials make the step huge in some directions. None
    // if they do not, or if the step throws points far out even where they are small.
    std::optional<Tree> size_along_exponents(Point c) {
        // For each exponent, where it is large: how far the step's logarithm lies below it.
        std::vector<std::vector<double>> lags(exponents_.size());
        for (const Point z : points_with_large_exponents(c)) {
            const double logarithm = std::log(stretch(z, c) * std::abs(z));
            for (std::size_t i = 0; i < exponents_.size(); ++i) {
                const double exponent = values_[i + 1].real();
                if (exponent > 200 && exponent < 600)
                    lags[i].push_back(logarithm > 50 ? exponent - logarithm : HUGE_VAL);
            }
        }
        std::vector<double> usual_lags;
        for (std::vector<double>& own : lags) {
            std::ranges::sort(own);
            usual_lags.push_back(own.empty() ? HUGE_VAL : own[own.size() / 2]);
        }

        std::optional<Tree> largest;
        bool is_one_sided = false;
        for (std::size_t i = 0; i < exponents_.size(); i += 2) {
            const std::size_t side = usual_lags[i] < usual_lags[i + 1] ? i : i + 1;
            if (usual_lags[side] == HUGE_VAL) continue;
            const bool both = std::max(usual_lags[i], usual_lags[i + 1]) < HUGE_VAL;
            is_one_sided = is_one_sided || !both;
            // A tiny factor, as in 1e-30 exp(z), takes a larger exponent to make up for.
            const double lag = 20 * std::floor(std::max(0.0, usual_lags[side]) / 20);
            const Tree part(Term::re, {exponents_[side]});
            largest = most_of(largest.value_or(0), (both ? Tree(Term::abs, {part}) : part) - lag);
        }
        if (!largest || throws_out_without(*largest, c)) return std::nullopt;

        // As is usual for exp, the exponent alone decides, even where |z| is still below the
        // radius.
        constexpr double gain = usual_escape_radius / leaving_exponent;
        return least_of(squared_modulus(Tree(Term::z)) * (is_one_sided ? gain * gain : 1),
                        raised(*largest * gain, 2));
    }

    [[nodiscard]] bool has_exponents() const { return !exponents_.empty(); }

private:
    // Circles of every size, and points that are solved for, in case an exponent is shifted far.
    std::vector<Point> points_with_large_exponents(Point c) {
        std::vector<Point> points;
        for (int octave = -16; octave < 32; ++octave)
            std::ranges::copy(far_circle(std::exp2(octave)), std::back_inserter(points));
        for (std::size_t i = 1; i <= exponents_.size(); ++i) {
            const auto miss = [&](Point z) { return values_(z, c), values_[i] - Point(400, 1); };
            if (const std::optional<Point> z = root_near(miss, {1, 0.5}, 1e3)) points.push_back(*z);
        }
        return points;
    }

    // As z² + exp(z) does, where exp(z) is small.
    bool throws_out_without(const Tree& exponent, Point c) {
        Sampler value(exponent.typed(), k_);
        std::array<int, 2> kept_and_thrown{};
        for (const Point z : far_circle(1e6)) {
            if (value(z, c).real() < 5) ++kept_and_thrown.at(stretch(z, c) > 100 ? 1 : 0);
        }
        return kept_and_thrown[0] == 0 && kept_and_thrown[1] > 0;
    }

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
    const bool finds_roots = looks_like_newton(formula);
    FarSamples far(formula.step, k);
    if (far.has_exponents() && !finds_roots) {
        if (const auto size = far.size_along_exponents(values_of_c[0])) return {.size = size};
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
    // Exponentials that do not make the step huge still overflow far out, as in sin(z)/cos(z).
    int decades = 14;
    while (far.has_exponents() && decades > 0 &&
           stretches_at(std::pow(10, decades)).second == HUGE_VAL)
        --decades;
    if (decades == 0) decades = 14;
    const double outwards = 1.0001 + 8 / std::pow(10, decades);
    const auto [least, most] = stretches_at(std::pow(10, decades));
    if (finds_roots && !(least > outwards)) return {Ending::converge};
    // A step with a fold or a cut, such as Barnsley's, may draw far points in and have no
    // attractor.
    const bool is_smooth = !formula.step.expression.uses(Term::prev) &&
                           std::ranges::count(formula.step.expression.nodes, Term::choose,
                                              &Expression::Node::term) == 0 &&
                           derivative_of(Tree::of_nodes(formula.step).back()).has_value();
    if (most < (is_smooth ? outwards : 1e-6)) return {Ending::converge};

    Infinity result{finds_roots ? Ending::both : Ending::escape};
    for (; least > outwards && decades >= 3; --decades) {
        if (stretches_at(std::pow(10, decades)).first > outwards) continue;
        result.radius = std::pow(10, decades + 2);
        break;
    }
    return result;
}

}  // namespace juliascope
