#include "render/dynamics/petal_rule.h"

#include <numbers>
#include <utility>

#include "render/dynamics/interior_rule.h"

namespace juliascope {
namespace {

using Point = Dynamics::Point;

constexpr double two_pi = 2 * std::numbers::pi;

// Let P be the product of an orbit's offsets from the parabolic point over a lap through all the
// petals. Each lap adds nearly the same `gain` to the `inverse` 1/P, as to a Fatou coordinate.
class PetalFinder {
public:
    PetalFinder(Dynamics& map, const Dynamics::Cycle& cycle, int petals)
        : map_(map), cycle_(cycle), petals_(petals) {}

    struct Lap {
        Point offset;  // From the parabolic point, at the lap's start.
        Point inverse;
        Point gain;
    };

    // The first lap from `start` that is near a petal's axis, with |gain / inverse| < 0.05.
    std::optional<Lap> first_in_petal(Point start) {
        const int steps = cycle_.period * petals_;
        map_.put(start);
        for (int i = 0; i < 200 * steps && std::norm(map_.z()) < 1e12; ++i) {
            const Point from = map_.z();
            const Point inverse = inverse_product();
            const Point moved = map_.z() - from;
            const Lap lap{from - cycle_.point, inverse, inverse_product() - inverse};
            const Point growth = lap.gain / inverse;
            if (growth.real() > 0 && std::abs(growth) < 0.05 &&
                std::abs(growth.imag()) < 0.3 * growth.real() &&
                std::abs(moved) < 0.1 * std::abs(lap.offset))
                return lap;
            map_.put(from);
            map_.step();
        }
        return std::nullopt;
    }

    // A lap on a petal's axis, about as far out as first_in_petal() allows: gain / inverse = 0.04.
    std::optional<Lap> on_an_axis() {
        for (int i = 0; i < 8; ++i) {
            if (const auto lap = first_in_petal(cycle_.point + std::polar(0.1, 0.8 * i))) {
                const Point stretch = std::pow(0.04 * lap->inverse / lap->gain, 1.0 / petals_);
                return first_in_petal(cycle_.point + lap->offset * stretch);
            }
        }
        return std::nullopt;
    }

private:
    Point inverse_product() {
        Point product = 1;
        for (int i = 0; i < petals_; ++i, map_.step(cycle_.period))
            product *= map_.z() - cycle_.point;
        return 1.0 / product;
    }

    Dynamics& map_;
    Dynamics::Cycle cycle_;
    int petals_;
};

float width_of(double angle) {
    return InsideRule::squared_cosine({static_cast<float>(std::cos(angle)), 0});
}

}  // namespace

// By the argument principle: as z circles the point once, F(z) - z winds around 0 once for each
// petal and once more. F is `turn` laps of the cycle.
int petal_families(Dynamics& map, Dynamics::Cycle& cycle, int turn) {
    constexpr int stops = 256;
    for (int doublings = 0; doublings <= 6; ++doublings) {
        const auto offset = [&](double stop) {
            return std::polar(std::ldexp(0.003, doublings), two_pi * stop / stops);
        };
        const auto move = [&](int stop) {
            map.put(cycle.point + offset(stop));
            return map.step(cycle.period * turn) - cycle.point - offset(stop);
        };
        Point last = move(0);
        if (!(std::abs(last) > 1e-11)) continue;  // The move is lost in rounding.
        double angle = 0;
        Point moment = 0;
        for (int stop = 1; stop <= stops; ++stop) {
            const Point next = move(stop);
            const Point change = std::log(next / std::exchange(last, next));
            angle += change.imag();
            moment += offset(stop - 0.5) * change;
        }
        if (!(angle > 1.5 * two_pi)) continue;
        const int families = static_cast<int>(std::lround(angle / two_pi) - 1) / turn;
        if (families > 1) cycle.point += moment / Point(0, angle);
        return std::max(families, 1);
    }
    return 1;
}

std::optional<InsideRule> petal_rule(Dynamics& map, const Dynamics::Cycle& cycle, int turn,
                                     int families, bool zero_is_critical,
                                     std::vector<AttractorDisc>& discs) {
    const int petals = turn * families;
    PetalFinder creep(map, cycle, petals);
    std::optional<PetalFinder::Lap> lap = zero_is_critical ? creep.first_in_petal(0) : std::nullopt;
    if (!lap) lap = creep.on_an_axis();
    if (!lap) return std::nullopt;

    InsideRule rule;
    rule.kind = InsideKind::petals;
    rule.steps = InsideRule::no_limit;
    const auto period = static_cast<std::uint32_t>(cycle.period);
    const std::uint32_t basins = period * static_cast<std::uint32_t>(turn);
    while (std::cmp_less(rule.disc_count, families)) {
        const Point axis = lap->offset * std::polar(1.0, two_pi * rule.disc_count / petals);
        add_disc(rule, discs,
                 {plain(cycle.point), plain(1.0 / axis), period, rule.disc_count * basins, basins});
    }
    rule.basins = rule.lap = rule.disc_count * basins;
    rule.petal_width = width_of(1.2 / petals);
    rule.sector_width = width_of(std::numbers::pi / petals);
    rule.fatou = rounded<float>(plain(1.0 / (lap->gain * std::pow(lap->offset, petals))));
    rule.middle_curve = static_cast<float>((lap->inverse / lap->gain).imag());
    return rule;
}

}  // namespace juliascope
