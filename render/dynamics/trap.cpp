#include "render/dynamics/trap.h"

#include <algorithm>
#include <complex>
#include <limits>

namespace juliascope {
namespace {

using Point = std::complex<double>;

constexpr int max_period = 4096;
constexpr std::uint32_t max_search_steps = 1U << 17;

// Newton's method for a point that returns to itself after `period` steps.
std::optional<Point> attracting_point_near(Point z, Point c, int period) {
    for (int round = 0; round < 12; ++round) {
        Point end = z;
        Point multiplier = 1;
        for (int i = 0; i < period; ++i) {
            multiplier *= 2.0 * end;
            end = end * end + c;
            if (!(std::norm(end) < 16)) return std::nullopt;
        }
        const Point correction = (end - z) / (multiplier - 1.0);
        z -= correction;
        if (std::abs(correction) < 1e-12) {
            return std::abs(multiplier) < 1 - 1e-7 ? std::optional(z) : std::nullopt;
        }
    }
    return std::nullopt;
}

// Walks the cycle through `start` once. Its true period may divide `period`.
Cycle describe_cycle(Point start, Point c, int period) {
    Point nearest = start;
    Point z = start * start + c;
    int steps = 1;
    for (; steps < period && (period % steps != 0 || std::abs(z - start) > 1e-9); ++steps) {
        if (std::norm(z) < std::norm(nearest)) nearest = z;
        z = z * z + c;
    }
    return {{nearest.real(), nearest.imag()}, steps};
}

// Follows a whole disc around the cycle, and tells whether it comes back inside itself.
//
// If |z - Z| <= r then |z² - Z²| <= (2|Z| + r) r. One step in a precision with unit roundoff u
// rounds three numbers, each at most |z|² + |c| in size, so it adds at most 3u (|z|² + |c|). The
// disc's own centre is stepped in double, which adds no more than that again. 8u covers both.
template <typename T>
bool maps_into_itself(Point start, double radius, Point c, int period, double escape_squared) {
    constexpr double roundoff = std::numeric_limits<T>::epsilon() / 2;
    constexpr double underflow = 8 * double{std::numeric_limits<T>::min()};
    constexpr double outwards = 1 + 1e-12;  // For the rounding in these very sums.
    Complex<double> center{start.real(), start.imag()};
    double r = radius;
    for (int i = 0; i < period; ++i) {
        const double distance = std::sqrt(norm(center));
        const double reach_squared = (distance + r) * (distance + r);
        if (!(reach_squared * 1.001 < escape_squared)) return false;
        const double rounding = 8 * roundoff * (reach_squared + std::abs(c)) + underflow;
        r = ((2 * distance + r) * r + rounding) * outwards;
        center = step(center, {c.real(), c.imag()});
    }
    return (std::abs(Point(center.re, center.im) - start) + r) * outwards <= radius;
}

}  // namespace

std::optional<Cycle> find_attracting_cycle(Complex<double> c, std::uint32_t steps) {
    const Point constant(c.re, c.im);
    Point z = 0;
    // In each stretch of the orbit, the closest return to the stretch's start suggests a period.
    for (std::uint32_t stretch = 16; stretch <= std::min(steps, max_search_steps); stretch *= 2) {
        const Point start = z;
        double closest = std::numeric_limits<double>::infinity();
        int period = 1;
        for (int i = 1; i <= static_cast<int>(stretch); ++i) {
            z = z * z + constant;
            if (!(std::norm(z) <= 4)) return std::nullopt;
            if (i <= max_period && std::norm(z - start) < closest) {
                closest = std::norm(z - start);
                period = i;
            }
        }
        if (const auto point = attracting_point_near(z, constant, period)) {
            return describe_cycle(*point, constant, period);
        }
    }
    return std::nullopt;
}

template <typename T>
TrappingDisc<T> find_trap(Complex<T> c, T escape_radius_squared, std::uint32_t max_iter) {
    const std::optional<Cycle> cycle = find_attracting_cycle({c.re, c.im}, max_iter);
    if (!cycle) return {};
    const Complex<T> center = rounded<T>(cycle->point);
    for (int tries = 0; tries < 100; ++tries) {
        const double radius = std::pow(0.8, tries);
        if (maps_into_itself<T>({center.re, center.im}, radius, {c.re, c.im}, cycle->period,
                                escape_radius_squared)) {
            // TrappingDisc::holds rounds too, so it is given a slightly smaller disc.
            return {center, static_cast<T>(0.99 * radius * radius)};
        }
    }
    return {};
}

template TrappingDisc<float> find_trap(Complex<float>, float, std::uint32_t);
template TrappingDisc<double> find_trap(Complex<double>, double, std::uint32_t);

}  // namespace juliascope
