#include "render/dynamics/attractors.h"

#include <algorithm>
#include <numeric>

#include "render/dynamics/sampler.h"

namespace juliascope {
namespace {

using Point = Dynamics::Point;

// A search that finds more than this has most likely met an endless row of them.
constexpr std::size_t most_spread = 16;
constexpr std::size_t most_sought = 600;

// The point that the orbit of `seed` converges on, followed well past where a pixel would stop.
std::optional<Point> resting_place(Dynamics& map, Point seed) {
    map.put(seed);
    double gap = HUGE_VAL;
    for (int count = 0; count < 200 && gap > 1e-16 && std::norm(map.z()) < 1e30; ++count) {
        map.step();
        gap = std::norm(map.z() - map.prev());
    }
    return gap < 1e-9 && std::norm(map.z()) < 1e30 ? std::optional(map.z()) : std::nullopt;
}

// The least distance from one of the first `count` points to any other, but at most 1.
double least_spacing(const std::vector<Point>& points, std::size_t count) {
    double least = 1;
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t j = i + 1; j < points.size(); ++j)
            least = std::min(least, std::norm(points[i] - points[j]));
    }
    return std::max(std::sqrt(least), 1e-60);
}

Attractor<double> on_cycle(Dynamics& map, const Dynamics::Cycle& cycle) {
    const double radius = std::min(map.basin_radius(cycle) / 16, arrival_share);
    double halvings = 0;
    for (int i = 0; i < 4; ++i) {
        map.put(cycle.point + spiral_point(radius, i), cycle.before);
        const double gap = std::norm(map.step(cycle.period) - cycle.point);
        halvings += std::log2(radius * radius / (gap + 1e-30 * radius * radius)) / 4;
    }
    return {plain(cycle.point), 1.02 * radius * radius, static_cast<std::uint32_t>(cycle.period), 0,
            static_cast<float>(cycle.period / std::max(1e-4, halvings))};
}

}  // namespace

FixedAttractors fixed_attractors_of(const RationalMap& map) {
    const PolynomialInZ fixed = map.fixed();
    const PolynomialInZ slope = fixed.derivative();
    std::vector<Point> landmarks = fixed.square_free().roots();
    FixedAttractors found;
    for (const Point point : landmarks) {
        const Point multiplier = 1.0 + slope.at(point) / map.bottom.at(point);
        if (std::abs(multiplier) < 1 - 1e-9) found.points.push_back(point);
    }
    const std::size_t count = landmarks.size();
    for (const Point pole : map.bottom.square_free().roots()) landmarks.push_back(pole);
    found.spread = found.points.size();
    found.scale = least_spacing(landmarks, count);
    return found;
}

FixedAttractors search_for_fixed_attractors(Dynamics& map, std::span<const Point> seeds,
                                            double apart) {
    FixedAttractors found;
    std::vector<Point>& points = found.points;
    const auto add_from = [&](Point seed) {
        const std::optional<Point> end = resting_place(map, seed);
        const auto is_near = [&](Point known) { return std::norm(known - *end) < apart * apart; };
        if (!end || std::ranges::any_of(points, is_near)) return;
        // An orbit may also have landed on a point that repels, or be creeping to a parabolic one.
        const Point own = map.step(8);
        map.put(*end + apart * Point(0.08, 0.06), *end);
        if (std::abs(map.step(8) - own) < 0.09 * apart) points.push_back(*end);
    };
    // The spiral goes out to 100, and is densest near 1.
    constexpr int spiral = 160;
    for (int i = 0; i < spiral; ++i) {
        const double share = 2 * (i + 0.5) / spiral - 1;
        add_from(spiral_point(std::exp(share + 3.6 * share * share * share), i));
    }
    found.spread = points.size() <= most_spread ? points.size() : 0;
    for (const Point seed : seeds) add_from(seed);

    // A periodic function has a row of roots, whose gaps and ends can be guessed from any two.
    Point stride = HUGE_VAL;
    for (std::size_t i = 0; i < points.size() && points.size() > most_spread / 2; ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            if (std::norm(points[i] - points[j]) < std::norm(stride))
                stride = points[i] - points[j];
        }
    }
    for (std::size_t i = 0; i < points.size() && points.size() < most_sought && is_finite(stride);
         ++i) {
        for (const Point guess : {points[i] + stride, points[i] - stride}) {
            const auto is_near = [&](Point known) {
                return 16 * std::norm(known - guess) < std::norm(stride);
            };
            if (std::ranges::none_of(points, is_near)) add_from(guess);
        }
    }
    found.scale = least_spacing(points, points.size());
    return found;
}

FoundCycles cycles_from(Dynamics& map, std::span<const Point> seeds, double radius_squared,
                        double most_work) {
    std::vector<Dynamics::Cycle> cycles;
    bool any_lasts = false;
    for (const Point seed : seeds) {
        if (map.work() > most_work) break;
        const std::optional<Dynamics::Cycle> cycle = map.cycle_from(seed, radius_squared);
        const auto is_it = [&](const Dynamics::Cycle& known) {
            return known.period == cycle->period && map.is_on(*cycle, known.point);
        };
        if (cycle && std::ranges::none_of(cycles, is_it)) cycles.push_back(*cycle);
        if (cycle || any_lasts) continue;
        // Not from the seed itself, which may sit on a repelling cycle.
        map.put(seed + Point(1e-7, 1e-7));
        for (int i = 0; i < 600 && !map.has_converged(); ++i) map.step();
        any_lasts = !map.has_converged() && std::norm(map.z()) < std::min(1e6, radius_squared);
    }
    return {cycles, any_lasts};
}

AttractorList::AttractorList(Dynamics& map, const FixedAttractors& fixed, double reach,
                             std::span<const Dynamics::Cycle> cycles)
    : cycles_(cycles.begin(), cycles.end()) {
    auto& [in_float, list] = lists_;
    for (const Dynamics::Cycle& cycle : cycles) {
        list.push_back(on_cycle(map, cycle));
        discs_.push_back({list.back().point, list.back().reach_squared / 1.02});
    }
    for (const Point point : fixed.points)
        list.push_back({plain(point), reach * reach * (1 + std::norm(point)), 1, 0, 0});
    spread_ = static_cast<std::uint32_t>(cycles.size() + fixed.spread);

    // Angles are taken from just beside 0, so that 0 and points in line with 0 have a steady order.
    std::vector<std::size_t> order(list.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order.begin(), order.begin() + spread_, {},
                             [&all = list](std::size_t i) {
                                 const Point z(all[i].point.re, all[i].point.im);
                                 return std::arg((z - Point(-0.031, 0.017)) * Point(-1, -0.2));
                             });
    for (const std::size_t i : order) {
        list[i].first_basin = basins_;
        basins_ += list[i].period;
        if (i < spread_) spread_basins_ = basins_;
    }
    for (const auto& [point, reach_squared, period, first_basin, per_halving] : list) {
        in_float.push_back({rounded<float>(point), static_cast<float>(reach_squared), period,
                            first_basin, per_halving});
    }
}

}  // namespace juliascope
