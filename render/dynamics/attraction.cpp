#include "render/dynamics/attraction.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <utility>

#include "render/dynamics/interior_rule.h"
#include "render/dynamics/petal_rule.h"
#include "render/dynamics/trap.h"

namespace juliascope {
namespace {

using Point = Dynamics::Point;

constexpr int settling_steps = 1200;
constexpr int longest_neutral_period = 12;
constexpr int most_petal_families = 12;

// People type c to a few digits. A cycle this near to neutral acts as one for a thousand steps.
constexpr double neutral_within = 1e-3;

bool is_exactly_parabolic(Point multiplier, int turn) {
    return std::abs(std::pow(multiplier, turn) - 1.0) < 1e-4;
}

// The least q with multiplier^q ≈ 1: the laps that bring an orbit back to the same petal of a
// parabolic point. Any angle is near some fraction with a large q, so a large q must fit closely.
std::optional<int> turn_of(Point multiplier) {
    for (int turn = 1; turn <= 256; ++turn) {
        if (turn <= 16 ? std::abs(std::pow(multiplier, turn) - 1.0) < 10 * neutral_within
                       : is_exactly_parabolic(multiplier, turn))
            return turn;
    }
    return std::nullopt;
}

class Search {
public:
    Search(const Program* program, Complex<double> c, Complex<double> k, double radius_squared)
        : program_(program), c_(c), map_(program, c, k), radius_squared_(radius_squared) {}

    Attraction run(std::span<const Point> more_seeds) {
        std::vector<Lasting> lasting;
        for (const Point seed : seeds()) {
            if (!lasts(seed)) continue;
            const Lasting end{map_.z(), map_.prev()};
            if (const auto cycle = cycle_of_orbit()) {
                add_cycle(*cycle);
            } else {
                lasting.push_back(end);
            }
        }
        // The orbit of one of `more_seeds` may last only because it lands exactly on a repelling
        // cycle. So it is kept out of `lasting`, which can lead to a warning.
        for (const Point seed : more_seeds.first(only_zero_ ? 0 : more_seeds.size())) {
            if (const auto cycle = lasts(seed) ? cycle_of_orbit() : std::nullopt) add_cycle(*cycle);
        }
        // If c is slightly off that of a Siegel disc, the orbit of 0 may escape while the disc
        // still shows. So a neutral cycle is sought even then.
        if (only_zero_ && lasting.empty()) add_neutral(0);
        for (std::size_t i = 0; i < std::min<std::size_t>(lasting.size(), 4); ++i)
            add_neutral(lasting[i].z);
        // Last, since a c that is a little off a Siegel disc's often has a very long cycle.
        if (found_.cycles.empty() && program_ == nullptr) add_slow_cycle();
        if (!only_zero_) allow_for_others(lasting);
        return found_;
    }

private:
    // An orbit that has neither ended nor settled on a cycle.
    struct Lasting {
        Point z;
        Point prev;
    };

    // A formula with more critical points can have more attractors than one rule can follow.
    void allow_for_others(const std::vector<Lasting>& lasting) {
        if (found_.cycles.empty()) {
            found_.rule = shrinking_rule();
            if (!lasting.empty()) fall_back("No cycle was found here");
        } else if (found_.warnings.empty() && !std::ranges::all_of(lasting, [&](Lasting orbit) {
                       return is_explained(orbit);
                   })) {
            found_.warnings.add(
                "Part of the inside is flat, since it goes to a further attractor.");
        }
        if (found_.rule.kind == InsideKind::cycles) found_.rule.most_gap_for_basin = 1;
    }

    void fall_back(std::string_view reason) {
        found_.rule = shrinking_rule();
        found_.warnings.add(
            fmt::format("{}, so the inside shows only the time to arrive.", reason));
    }

    // Whether the orbit, followed further, ends after all or comes to one of the rule's discs.
    bool is_explained(Lasting orbit) {
        InsideRule rule = found_.rule;
        rule.sector_from_count = 0;
        Arrival arrival;
        map_.put(orbit.z + Point(1e-9, 1e-9), orbit.prev);  // It may sit on a repelling cycle.
        for (std::uint32_t count = 1; count < 4 * settling_steps; ++count) {
            rule.see(rule.kind, arrival, plain(map_.step()), count);
            if (has_ended() || arrival.least < 2 || rule.has_arrived(arrival)) return true;
        }
        return false;
    }

    std::vector<Point> seeds() {
        if (only_zero_) return {0};
        std::vector<Point> points = Dynamics::seeds(32);
        // A periodic formula such as the sine can have a whole row of attractors along an axis.
        for (const double far : {1.7, -1.7, 3.3, -3.3, 5.9, -5.9, 12.7, -12.7})
            points.insert(points.end(), {Point(far, 0.01), Point(0.01, far)});
        // A small basin is easily missed, but not a fixed point in it.
        for (const Dynamics::Cycle& fixed : map_.fixed_points()) {
            if (std::abs(fixed.multiplier) < 1 + neutral_within && points.size() < 96)
                points.insert(points.end(),
                              {fixed.point + Point(0.02, 0.01), fixed.point - Point(0.02, 0.01)});
        }
        return points;
    }

    bool has_ended() { return map_.has_escaped(radius_squared_) || map_.has_converged(); }

    bool lasts(Point seed) {
        map_.put(seed);
        for (int i = 0; i < settling_steps; ++i) {
            map_.step();
            if (has_ended()) return false;
        }
        return true;
    }

    // The present orbit's attracting cycle. If it attracts slowly, the closest return is the guess.
    std::optional<Dynamics::Cycle> cycle_of_orbit() {
        if (const auto cycle = map_.settled_cycle(Dynamics::longest_period)) return cycle;
        const auto cycle = map_.cycle_at_closest_return(HUGE_VAL);
        return cycle && clearly_attracts(*cycle) ? cycle : std::nullopt;
    }

    // Whether the cycle clearly attracts. Just inside a Mandelbrot bulb it is all but neutral.
    static bool clearly_attracts(const Dynamics::Cycle& cycle) {
        return std::abs(cycle.multiplier) < 1 - 10 * neutral_within;
    }

    void add_slow_cycle() {
        const std::optional<Cycle> slow = find_attracting_cycle(c_, 1 << 13);
        if (!slow) return;
        const auto cycle = map_.cycle_near({slow->point.re, slow->point.im}, slow->period);
        if (cycle && clearly_attracts(*cycle)) add_cycle(*cycle);
    }

    void add_cycle(const Dynamics::Cycle& cycle) {
        const auto is_known = [&](const Dynamics::Cycle& known) {
            return map_.is_on(cycle, known.point);
        };
        if (std::ranges::any_of(found_.cycles, is_known)) return;
        found_.cycles.push_back(cycle);

        const InsideRule own =
            cycle_rule(plain(cycle.point), map_.basin_radius(cycle),
                       static_cast<std::uint32_t>(cycle.period), std::abs(cycle.multiplier));
        InsideRule& rule = found_.rule;
        if (rule.disc_count == 0) {
            rule = own;
            return;
        }
        AttractorDisc disc = own.first_disc;
        disc.first_basin = std::exchange(rule.basins, rule.basins + disc.period);
        add_disc(rule, *found_.discs, disc);
    }

    // Looks for a neutral cycle, starting from the mean of every nth point of the orbit.
    void add_neutral(Point start) {
        for (int period = 1; period <= longest_neutral_period && found_.cycles.empty(); ++period) {
            Point sum = 0;
            int laps = 0;
            for (map_.put(start); laps < 60 && std::norm(map_.z()) < 100; ++laps) {
                sum += map_.z();
                map_.step(period);
            }
            const auto cycle =
                laps > 20 ? map_.cycle_near(sum / (1.0 * laps), period) : std::nullopt;
            if (!cycle || std::abs(cycle->multiplier) > 1 + neutral_within) continue;
            const std::optional<int> turn = turn_of(cycle->multiplier);
            if (!turn && std::abs(cycle->multiplier) < 1 - neutral_within) return add_cycle(*cycle);

            found_.cycles = {*cycle};
            turn ? make_petals(*cycle, *turn) : make_rings(*cycle);
        }
    }

    // The least distance from the orbit of `start` to the cycle's point. None if the orbit leaves.
    std::optional<double> nearest_pass(const Dynamics::Cycle& cycle, Point start) {
        double nearest = HUGE_VAL;
        map_.put(start);
        for (int lap = 0; lap < 400; ++lap) {
            nearest = std::min(nearest, std::abs(map_.step(cycle.period) - cycle.point));
            if (!(std::abs(map_.z() - cycle.point) < 8 * std::abs(start - cycle.point)))
                return std::nullopt;
        }
        return nearest;
    }

    void make_rings(const Dynamics::Cycle& cycle) {
        double radius = 1e-9;
        double reach = 1e-5;
        while (const auto nearest =
                   reach < 100 ? nearest_pass(cycle, cycle.point + reach) : std::nullopt) {
            radius = std::max(radius, *nearest);
            reach *= reach < 1e-2 ? 2 : 1.04;
        }
        InsideRule& rule = found_.rule;
        rule.kind = InsideKind::rings;
        rule.steps = InsideRule::no_limit;
        rule.basins = static_cast<std::uint32_t>(cycle.period);
        rule.first_disc = {
            plain(cycle.point), {1 / (1.04 * radius), 0}, rule.basins, 0, rule.basins};
        rule.disc_count = 1;
    }

    void make_petals(const Dynamics::Cycle& cycle, int turn) {
        const int families = only_zero_ ? 1 : petal_families(map_, found_.cycles[0], turn);
        if (families > most_petal_families) {
            return fall_back(fmt::format("This parabolic point has over {} families of petals",
                                         most_petal_families));
        }
        if (const auto rule =
                petal_rule(map_, found_.cycles[0], turn, families, only_zero_, *found_.discs)) {
            found_.rule = *rule;
        } else if (is_exactly_parabolic(cycle.multiplier, turn) && !only_zero_) {
            fall_back("This parabolic point's petals were not found");
        } else {
            make_rings(cycle);
            if (is_exactly_parabolic(cycle.multiplier, turn))
                found_.warnings.add(
                    "This parabolic point's petals were not found, so it has rings.");
        }
    }

    const Program* program_;
    // Every attracting cycle draws in a critical point, and 0 is the only one of zⁿ + c.
    bool only_zero_ = program_ == nullptr || program_->power > 0;
    Complex<double> c_;
    Dynamics map_;
    double radius_squared_;
    Attraction found_;
};

}  // namespace

Attraction find_attraction(const Program* program, Complex<double> c, Complex<double> k,
                           double radius_squared, std::span<const Dynamics::Point> seeds) {
    return Search(program, c, k, radius_squared).run(seeds);
}

}  // namespace juliascope
