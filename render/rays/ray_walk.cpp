#include "render/rays/ray_walk.h"

#include <bit>
#include <functional>

namespace juliascope {
namespace {

constexpr double first_potential = 25;  // |z| = 7e10, which is beyond any view.
constexpr std::size_t levels_to_near_set = 8;

// A level on the map costs as many steps as there are levels before it.
constexpr std::size_t most_levels_on_map = 20'000;
constexpr std::size_t most_points_in_julia_set = 250'000;

// The potential at most halves over so many points, and one orbit in big numbers serves them.
constexpr std::size_t points_in_stage = 4;

std::size_t points_in_level(int power) {
    return points_in_stage *
           static_cast<std::size_t>(std::bit_width(static_cast<unsigned>(power - 1)));
}

// A point as an offset from the start of some NearbyOrbits.
struct NearPoint {
    Wide offset;
    Wide tangent;
    double log_potential;
};

// The ray's angle in turns after the escape's steps.
using AngleAt = std::function<double(const Escape& escape)>;

// Newton's method on log φ. Its steps are kept short, so that it stays with the one ray.
std::optional<NearPoint> point_at_potential(const NearbyOrbits& orbits, int power, Wide offset,
                                            double log_potential, const AngleAt& angle_at) {
    for (int round = 0; round < 64; ++round) {
        const std::optional<Escape> escape = orbits.escape(offset);
        if (!escape) break;
        const double potential =
            std::exp2(log_potential + static_cast<double>(escape->steps) * std::log2(power));
        const Point miss{
            escape->log_phi.real() - potential,
            std::remainder(escape->log_phi.imag() - full_turn * angle_at(*escape), full_turn)};
        offset = offset - wide(miss * std::min(1.0, 0.4 / std::abs(miss))) / escape->derivative;
        if (std::abs(miss) < 1e-6)
            return NearPoint{offset, wide(potential) / escape->derivative, log_potential};
    }
    return std::nullopt;
}

bool runs_straight_on(Wide tangent, Wide next_tangent) {
    return std::abs(wide_log(next_tangent / tangent).imag()) < 0.6;
}

// Moves `point` to that potential, or as far as it can go. A ray turns sharply only beside a
// critical point, and there the way is halved.
// NOLINTNEXTLINE(misc-no-recursion): `halvings` bounds the depth.
bool walk_to(NearPoint& point, double log_potential, const NearbyOrbits& orbits, int power,
             const AngleAt& angle_at, int halvings = 24) {
    const auto to = point_at_potential(orbits, power, point.offset, log_potential, angle_at);
    if (to && runs_straight_on(point.tangent, to->tangent)) {
        point = *to;
        return true;
    }
    const double half_way = (point.log_potential + log_potential) / 2;
    return halvings > 0 && walk_to(point, half_way, orbits, power, angle_at, halvings - 1) &&
           walk_to(point, log_potential, orbits, power, angle_at, halvings - 1);
}

std::size_t steps_to_escape(const RayPoint& point, int power) {
    return levels_to_near_set +
           static_cast<std::size_t>(std::max(0.0, -point.log_potential / std::log2(power)));
}

// An orbit that passes close to 0 is squeezed there, and needs that many more bits.
BigPoint with_enough_bits(const RayPoint& point, double least_log_derivative) {
    return point.z.with_bits(bits_to_resolve(log2_size(point.tangent) + least_log_derivative));
}

}  // namespace

RayWalk::RayWalk(RayPlane its_plane, AngleDigits its_angle)
    : plane(std::move(its_plane)),
      angle(std::move(its_angle)),
      per_level_(points_in_level(plane.power)) {
    const Point first = std::exp(Point(first_potential, full_turn * angle.after(0)));
    const RayPoint guess{big_point(first), wide(first_potential * first),
                         std::log2(first_potential)};
    points_.push_back(walked_on(guess, guess.log_potential).value_or(guess));
}

std::size_t RayWalk::end_of_lap(std::size_t lap) const {
    return (levels_to_near_set + angle.preperiod) * per_level_ + lap * points_in_lap();
}

bool RayWalk::reaches(std::size_t index) {
    if (index > (plane.is_map() ? most_levels_on_map * per_level_ : most_points_in_julia_set))
        return false;
    while (points_.size() <= index && !is_stuck_) add_stage();
    return points_.size() > index + (is_stuck_ ? 1 : 0);
}

// Only a critical point that escapes lies outside the set, where rays are.
bool RayWalk::has_crashed() const {
    if (!is_stuck_ || plane.is_map()) return false;
    const RayPoint& end = points_.back();
    const BigPoint c = plane.c.with_bits(end.z.re.bits());
    return NearbyOrbits(plane, c, steps_to_escape(end, plane.power)).escape({}).has_value();
}

std::optional<RayPoint> RayWalk::walked_on(const RayPoint& from, double log_potential) const {
    const BigPoint base = with_enough_bits(from, least_log_derivative_);
    const NearbyOrbits orbits(plane, base, steps_to_escape(from, plane.power));
    NearPoint near{{}, from.tangent, from.log_potential};
    if (!walk_to(near, log_potential, orbits, plane.power,
                 [&](const Escape& at) { return angle.after(at.steps); }))
        return std::nullopt;
    return RayPoint{base + big_point(near.offset), near.tangent, log_potential};
}

// In a Julia set, each lap of a ray is mapped onto the lap before. So from the second lap on, an
// orbit need only be followed for the angle's preperiod and one period.
void RayWalk::add_stage() {
    const bool keeps_laps = !plane.is_map() && points_.size() > end_of_lap(0);
    const bool pulls_back = last_lap_.size() == points_in_lap();
    const BigPoint base = with_enough_bits(points_.back(), least_log_derivative_);
    const std::size_t whole_orbit = steps_to_escape(points_.back(), plane.power);
    const NearbyOrbits orbits(plane, base, pulls_back ? angle.digits.size() : whole_orbit,
                              angle.preperiod);
    least_log_derivative_ = orbits.least_log_derivative();

    for (std::size_t i = 0; i < points_in_stage; ++i) {
        const RayPoint& last = points_.back();
        const double log_potential = std::log2(first_potential) -
                                     static_cast<double>(points_.size()) * std::log2(plane.power) /
                                         static_cast<double>(per_level_);
        std::optional<RayPoint> next = pulls_back ? pulled_back(orbits, base) : std::nullopt;
        if (!next) {
            RayPlane uninterrupted = plane;  // A stage is added whole, or not at all.
            uninterrupted.cancel = nullptr;
            std::optional<NearbyOrbits> longer;
            if (pulls_back) longer.emplace(uninterrupted, base, whole_orbit);
            NearPoint near{wide(last.z - base), last.tangent, last.log_potential};
            is_stuck_ = !walk_to(near, log_potential, longer ? *longer : orbits, plane.power,
                                 [&](const Escape& at) { return angle.after(at.steps); });
            next = RayPoint{base + big_point(near.offset), near.tangent, near.log_potential};
        } else {
            next->log_potential = log_potential;
        }
        points_.push_back(*next);
        if (is_stuck_) return;
        if (!keeps_laps) continue;
        const NearbyOrbits::Moved image = orbits.after(angle.preperiod, wide(next->z - base));
        last_lap_.push_back(
            {orbits.kept + big_point(image.offset), next->tangent * image.derivative});
        if (last_lap_.size() > points_in_lap()) last_lap_.pop_front();
    }
}

std::optional<RayPoint> RayWalk::pulled_back(const NearbyOrbits& orbits,
                                             const BigPoint& base) const {
    if (orbits.last_step() < angle.digits.size()) return std::nullopt;
    const RayPoint& last = points_.back();
    const Wide target = wide(last_lap_.front().z - orbits.last);
    Wide offset = wide(last.z - base);
    for (int round = 0; round < 12; ++round) {
        const NearbyOrbits::Moved moved = orbits.after(angle.digits.size(), offset);
        const Wide miss = moved.offset - target;
        offset = offset - miss / moved.derivative;
        if (log2_size(miss) > log2_size(last_lap_.front().tangent) - 24) continue;
        const Wide tangent = last_lap_.front().tangent / moved.derivative;
        if (!runs_straight_on(last.tangent, tangent)) break;
        return RayPoint{base + big_point(offset), tangent};
    }
    return std::nullopt;
}

// Each level outwards, the orbit escapes a step sooner. Of the n angles that lead to the one that
// is known, the orbit shows which is its own, and that gives a digit.
std::optional<std::vector<std::uint8_t>> leading_digits(const RayPlane& plane,
                                                        const BigPoint& point,
                                                        std::size_t most_steps) {
    const int power = plane.power;
    std::optional<NearbyOrbits> orbits(std::in_place, plane, point, most_steps);
    const std::optional<Escape> first = orbits->escape({});
    if (!first) return std::nullopt;
    std::vector<std::uint8_t> digits(first->steps);
    std::size_t known = first->steps;
    const auto in_turns = [](double radians) {
        return radians / full_turn - std::floor(radians / full_turn);
    };
    double turns = in_turns(first->log_phi.imag());  // After `known` steps.
    const AngleAt angle_at = [&](const Escape& at) {
        const double scale =
            std::pow(power, static_cast<double>(at.steps) - static_cast<double>(known));
        if (at.steps >= known) return turns * scale;
        // Of the angles that those few steps take to `turns`, this is the nearest to the orbit's.
        return (std::round(in_turns(at.log_phi.imag()) / scale - turns) + turns) * scale;
    };

    BigPoint base = point;
    NearPoint near{
        {},
        wide(first->log_phi.real()) / first->derivative,
        std::log2(first->log_phi.real()) - static_cast<double>(known) * std::log2(power)};
    const std::size_t per_level = points_in_level(power);
    while (known > 0) {
        for (std::size_t i = 0; i < points_in_stage; ++i) {
            const double higher =
                near.log_potential + std::log2(power) / static_cast<double>(per_level);
            if (!walk_to(near, higher, *orbits, power, angle_at)) return std::nullopt;
        }
        base = base + big_point(std::exchange(near.offset, {}));
        orbits.emplace(plane, base, most_steps);
        const std::optional<Escape> now = orbits->escape({});
        if (!now) return std::nullopt;
        if (now->steps >= known) continue;
        const double earlier = in_turns(full_turn * angle_at(*now));
        auto whole = static_cast<std::uint64_t>(std::llround(
            earlier * std::pow(power, static_cast<double>(known - now->steps)) - turns));
        for (; known > now->steps; whole /= static_cast<std::uint64_t>(power))
            digits[--known] = static_cast<std::uint8_t>(whole % static_cast<std::uint64_t>(power));
        turns = earlier;
    }
    return digits;
}

}  // namespace juliascope
