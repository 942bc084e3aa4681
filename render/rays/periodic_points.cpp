#include "render/rays/periodic_points.h"

#include <fmt/format.h>

#include "render/base/error.h"
#include "render/rays/exact_orbits.h"

namespace juliascope {
namespace {

struct RoughLap {
    RoughLap(Point start, Point c, int power, int steps) : end(start) {
        for (int step = 0; step < steps; ++step) {
            // Far out, each further step divides Newton's step by n.
            if (std::abs(end) > 1e2 * std::pow(1 + std::abs(c), 1.0 / power) + std::abs(start)) {
                newton_step = end / derivative * std::pow(power, step - steps);
                return;
            }
            const Point lower = std::pow(end, power - 1);
            derivative *= static_cast<double>(power) * lower;
            end = lower * end + c;
        }
        newton_step = (end - start) / (derivative - 1.0);
    }

    Point end;
    Point derivative = 1;
    Point newton_step;
};

// The Aberth-Ehrlich method, which is Newton's with the other roots divided out. It starts from the
// preimages of a point outside the set, since those lie along the set as the roots do.
std::vector<Point> all_roots(Point c, int power, int period, const std::atomic<bool>* cancel) {
    std::vector<Point> roots{std::polar(3 + 2 * std::pow(std::abs(c), 1.0 / power), 0.7)};
    for (int step = 0; step < period; ++step) {
        for (const Point image : std::exchange(roots, {})) {
            for (int i = 0; i < power; ++i)
                roots.push_back(std::pow(image - c, 1.0 / power) *
                                std::polar(1.0, full_turn * i / power));
        }
    }
    std::vector<bool> settled(roots.size());
    for (int round = 0; round < 200; ++round) {
        throw_if_cancelled(cancel);
        for (std::size_t i = 0; i < roots.size(); ++i) {
            if (settled[i]) continue;
            const Point newton = RoughLap(roots[i], c, power, period).newton_step;
            Point others = 0;
            for (const Point root : roots) {
                if (root != roots[i])
                    others += std::conj(roots[i] - root) / std::norm(roots[i] - root);
            }
            const Point step = newton / (1.0 - newton * others);
            settled[i] = !(std::abs(step) > 1e-15 * (1 + std::abs(roots[i])));
            if (!settled[i]) roots[i] -= step;
        }
    }
    return roots;
}

void remove_nearest(std::vector<Point>& roots, Point z, std::size_t count) {
    std::ranges::sort(roots, std::greater(), [&](Point root) { return std::norm(root - z); });
    roots.resize(roots.size() - std::min(count, roots.size()));
}

}  // namespace

// Each point of a shorter period that divides this one is a root too. A parabolic point with q
// petals is q + 1 roots in one, if the period is a multiple of its rays'.
// NOLINTNEXTLINE(misc-no-recursion): each inner call has a shorter period.
std::vector<PeriodicPoint> periodic_points(const RayPlane& plane, int period,
                                           const std::optional<Parabolic>& parabolic) {
    const int power = plane.power;
    const Point c = nearest_double(plane.c);
    if (std::pow(power, period) > max_periodic_points) {
        throw InputError(fmt::format("z^{} + c has too many points of period {}: {}^{} is over {}.",
                                     power, period, power, period, max_periodic_points));
    }
    if (std::pow(power * std::pow(std::abs(c), 1 - 1.0 / power), period) > 1e11) {
        throw InputError(fmt::format(
            "with so large a c, the points of period {} lie too close together to tell them apart.",
            period));
    }
    std::vector<Point> roots = all_roots(c, power, period, plane.cancel);
    for (int shorter = 1; shorter < period; ++shorter) {
        if (period % shorter != 0) continue;
        for (const PeriodicPoint& point : periodic_points(plane, shorter, parabolic))
            remove_nearest(roots, point.z, 1);
    }
    const auto steps = static_cast<std::size_t>(period);
    if (parabolic && steps % parabolic->ray_period() == 0) {
        const bool is_its_period = steps == parabolic->period;
        Point z = nearest_double(parabolic->z);
        for (std::size_t i = 0; i < parabolic->period; ++i, z = std::pow(z, power) + c) {
            remove_nearest(roots, z, parabolic->petals + (is_its_period ? 1 : 0));
            if (is_its_period) roots.push_back(z);
        }
    }
    std::vector<PeriodicPoint> points;
    points.reserve(roots.size());
    for (const Point z : roots) points.push_back({z, RoughLap(z, c, power, period).derivative});
    return points;
}

// At a double root, each round gains only one bit.
BigPoint refined(const PeriodicPoint& point, const RayPlane& plane, int period, long bits) {
    BigPoint z = big_point(point.z + Point(0, 1e-17)).with_bits(2 * bits);
    for (long round = 0; round < bits; ++round) {
        const RepeatingStep step(plane, z, 0, static_cast<std::size_t>(period));
        if (log2_size(step.move) < -2.0 * static_cast<double>(bits) + 16 ||
            norm(step.excess.digits) == 0)
            break;
        z = z + big_point(step.to_repeating_point());
        if (log2_size(step.to_repeating_point()) < -static_cast<double>(bits)) break;
    }
    return z;
}

}  // namespace juliascope
