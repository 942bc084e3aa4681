#include "render/dynamics/dynamics.h"

#include <algorithm>

namespace juliascope {
namespace {

using Point = Dynamics::Point;

}  // namespace

Dynamics::Dynamics(const Program* program, Complex<double> c, Complex<double> k)
    : uses_prev_(program != nullptr && program->uses_prev), c_(c), k_(k) {
    if (program != nullptr) graph_.emplace(program->in_double.step);
}

Point Dynamics::step(int steps) {
    for (int i = 0; i < steps; ++i) {
        Complex<double> next{z_.real(), z_.imag()};
        if (graph_) {
            graph_->run(next.re, next.im, prev_.real(), prev_.imag(), c_.re, c_.im, k_.re, k_.im);
            next = {graph_->output(0), graph_->output(1)};
        } else {
            next = juliascope::step(next, c_);
        }
        put({next.re, next.im}, z_);
    }
    return z_;
}

Point Dynamics::after(Point z, int steps) {
    put(z, z);
    return step(steps);
}

std::optional<Dynamics::Cycle> Dynamics::cycle_near(Point guess, int period) {
    if (uses_prev_ && period > 1) return std::nullopt;
    // Where two cycles meet, each round only halves the error.
    for (int round = 0; round < 48 && std::norm(guess) < 1e12; ++round) {
        const double nudge = 1e-6 * (0.1 + std::abs(guess));
        const Point multiplier =
            (after(guess + nudge, period) - after(guess - nudge, period)) / (2 * nudge);
        const Point miss = after(guess, period) - guess;
        if (std::abs(miss) < 1e-7 * nudge) {
            put(guess, guess);
            return described(period, multiplier);
        }
        guess -= miss / (multiplier - 1.0);
    }
    return std::nullopt;
}

std::vector<Dynamics::Cycle> Dynamics::fixed_points() {
    std::vector<Cycle> found;
    for (const Point seed : seeds(96)) {
        const std::optional<Cycle> fixed = cycle_near(seed, 1);
        const auto is_it = [&](const Cycle& known) {
            return std::abs(known.point - fixed->point) < 1e-4;
        };
        if (fixed && std::ranges::none_of(found, is_it)) found.push_back(*fixed);
    }
    return found;
}

std::optional<Dynamics::Cycle> Dynamics::settled_cycle(int longest_period) {
    const Point start = z_;
    const Point before = prev_;
    const double near = 1e-9 * (1 + std::abs(start));
    for (int period = 1; period <= longest_period; ++period) {
        if (std::abs(step() - start) + std::abs(prev_ - before) > near || !std::isfinite(near))
            continue;
        // A neighbouring orbit tells how strongly the cycle attracts.
        const double nudge = 100 * near;
        put(start + nudge, before);
        const Point multiplier = (step(period) - start) / nudge;
        const double later = std::abs(step(3 * period) - start) / nudge;
        put(start, before);
        if (later < 0.96) return described(period, uses_prev_ ? std::pow(later, 0.25) : multiplier);
        break;
    }
    return std::nullopt;
}

std::optional<Dynamics::Cycle> Dynamics::settle(int most_steps, double radius_squared) {
    for (int steps = 32; 4 * steps <= most_steps; steps *= 2) {
        if (!(std::norm(step(steps)) < radius_squared)) break;
        if (const std::optional<Cycle> cycle = settled_cycle(steps)) return cycle;
    }
    return std::nullopt;
}

Dynamics::Cycle Dynamics::described(int period, Point multiplier) {
    const Point start = z_;
    std::pair nearest{z_, prev_};
    int steps = 1;
    for (; std::abs(step() - start) > 1e-6 * (0.1 + std::abs(start)) || period % steps != 0;
         ++steps) {
        if (steps == period) break;
        if (std::norm(z_) < (1 - 1e-6) * std::norm(nearest.first)) nearest = {z_, prev_};
    }
    put(nearest.first, nearest.second);
    if (steps == period) return {z_, prev_, period, multiplier};
    const Point of_shorter_cycle =
        (after(nearest.first + 1e-6, steps) - after(nearest.first - 1e-6, steps)) / 2e-6;
    put(nearest.first, nearest.second);
    return {z_, prev_, steps, of_shorter_cycle};
}

std::vector<Point> Dynamics::seeds(int count) {
    constexpr double golden_angle = 2.39996;  // So that no two seeds lie in the same direction.
    std::vector<Point> points{0};
    for (int i = 1; i < count; ++i)
        points.push_back(std::polar(0.1 * std::pow(50, 1.0 * i / count), golden_angle * i));
    return points;
}

}  // namespace juliascope
