#include "render/dynamics/dynamics.h"

#include <algorithm>
#include <numbers>

#include "render/dynamics/sampler.h"

namespace juliascope {
namespace {

using Point = Dynamics::Point;

}  // namespace

Dynamics::Dynamics(const Program* program, Complex<double> c, Complex<double> k)
    : uses_prev_(program != nullptr && program->uses_prev), c_(c), k_(k) {
    if (program == nullptr) return;
    steps_.emplace(*program);
    operations_ = static_cast<double>(program->in_double.step.nodes.size());
}

Point Dynamics::step(int steps) {
    steps_taken_ += steps;
    for (int i = 0; i < steps; ++i) {
        DirectOrbit<double> orbit;  // NOLINT(*-member-init): a step reads only these three.
        orbit.z = plain(z_);
        orbit.prev = plain(prev_);
        orbit.c = c_;
        if (steps_) steps_->step(orbit, k_);
        const Complex<double> next = steps_ ? orbit.z : juliascope::step(orbit.z, c_);
        put({next.re, next.im}, z_);
        if (steps_) gap_ = orbit.gap;
    }
    return z_;
}

bool Dynamics::has_escaped(double radius_squared) {
    DirectOrbit<double> orbit;  // NOLINT(*-member-init): the size reads only c.
    orbit.c = c_;
    return !((steps_ ? steps_->size(plain(z_), orbit, k_) : std::norm(z_)) < radius_squared);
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

std::optional<Dynamics::Cycle> Dynamics::settled_cycle(int longest) {
    const Point start = z_;
    const Point before = prev_;
    const double near = 1e-9 * (1 + std::abs(start));
    for (int period = 1; period <= longest; ++period) {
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
        step(steps);
        if (has_escaped(radius_squared)) break;
        if (const std::optional<Cycle> cycle = settled_cycle(steps)) return cycle;
    }
    return std::nullopt;
}

std::optional<Dynamics::Cycle> Dynamics::cycle_from(Point seed, double radius_squared) {
    put(seed);
    for (int steps = 16; steps <= 512; steps *= 2) {
        for (int i = 0; i < steps; ++i) {
            step();
            if (has_escaped(radius_squared)) return std::nullopt;
        }
        if (const std::optional<Cycle> cycle = settled_cycle(std::min(steps, longest_period)))
            return cycle;
    }
    return cycle_at_closest_return(0.02);
}

std::optional<Dynamics::Cycle> Dynamics::cycle_at_closest_return(double within) {
    const Point start = z_;
    std::pair closest{HUGE_VAL, 1};
    for (int i = 1; i <= longest_period; ++i)
        closest = std::min(closest, {std::norm(step() - start), i});
    if (!(std::sqrt(closest.first) < within)) return std::nullopt;
    const std::optional<Cycle> cycle = cycle_near(start, closest.second);
    return cycle && std::abs(cycle->multiplier) < 1 - 1e-5 ? cycle : std::nullopt;
}

bool Dynamics::is_on(const Cycle& cycle, Point point) {
    put(cycle.point, cycle.before);
    for (int i = 0; i < cycle.period; ++i) {
        if (std::abs(step() - point) < 1e-5) return true;
    }
    return false;
}

// Bisection makes the radius change smoothly with c.
double Dynamics::basin_radius(const Cycle& cycle) {
    const auto stays_near = [&](double radius) {
        for (int i = 0; i < 6; ++i) {
            put(cycle.point + std::polar(radius, i * std::numbers::pi / 3), cycle.before);
            for (int lap = 0; lap < std::max(3, 24 / cycle.period); ++lap) {
                if (!(std::abs(step(cycle.period) - cycle.point) < 1.5 * radius)) return false;
            }
        }
        return true;
    };
    double low = -40;
    double high = 0;
    while (high - low > 0.01)
        (stays_near(std::exp2((low + high) / 2)) ? low : high) = (low + high) / 2;
    return std::exp2(low - 1);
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
    std::vector<Point> points{0};
    for (int i = 1; i < count; ++i)
        points.push_back(spiral_point(0.1 * std::pow(50, 1.0 * i / count), i));
    return points;
}

}  // namespace juliascope
