#include "render/rays/landing_angles.h"

#include <fmt/format.h>

#include <set>

#include "render/base/text.h"
#include "render/find/critical_orbit.h"
#include "render/find/landmarks.h"
#include "render/rays/exact_orbits.h"
#include "render/rays/landing.h"

namespace juliascope {
namespace {

using Digits = std::vector<std::uint8_t>;

[[noreturn]] void refuse_unfound() {
    throw NotFound("the rays that land there were not found.");
}

void require_few_digits(std::size_t digits) {
    if (digits <= max_angle_digits) return;
    throw NotFound(fmt::format("the angles there take over {} digits to repeat.",
                               with_commas(max_angle_digits)));
}

// The angle that repeats the first digits for ever.
ExternalAngle repeating(const Digits& digits, std::size_t period, int power) {
    return ExternalAngle(
        {power, {digits.begin(), digits.begin() + static_cast<std::ptrdiff_t>(period)}, 0});
}

// Adds 1 or -1, with a carry.
void add_to_last_digit(Digits& digits, int change, int power) {
    for (std::size_t place = digits.size(); place-- > 0;) {
        const int sum = digits[place] + change;
        digits[place] = static_cast<std::uint8_t>((sum + power) % power);
        if (sum == digits[place]) break;
    }
}

// How many digits after the first `period` repeat them.
std::size_t repeats_for(const Digits& digits, std::size_t period) {
    std::size_t count = 0;
    while (period + count < digits.size() && digits[count] == digits[period + count]) ++count;
    return count;
}

// A spiral of points whose distances from the middle fall evenly from 2^log_outer to 2^log_inner.
// Those that escape within the steps given come back, the quickest first.
std::vector<BigPoint> escaping_around(const RayPlane& plane, const BigPoint& middle,
                                      double log_outer, double log_inner, int count,
                                      std::size_t least_steps, std::size_t most_steps) {
    std::vector<std::pair<std::size_t, int>> order;
    const auto point = [&](int i) {
        const double log_distance = std::lerp(log_outer, log_inner, static_cast<double>(i) / count);
        const double golden_angle = full_turn * (2 - std::numbers::phi);
        return middle +
               big_point(wide_exp2(log_distance) * std::polar(1.0, golden_angle * (i + 1)));
    };
    for (int i = 0; i < count; ++i) {
        const std::size_t steps = NearbyOrbits(plane, point(i), most_steps).last_step();
        if (steps >= least_steps && steps < most_steps) order.emplace_back(steps, i);
    }
    std::ranges::sort(order);
    std::vector<BigPoint> points;
    points.reserve(order.size());
    for (const auto& [steps, i] : order) points.push_back(point(i));
    return points;
}

struct RayAtComponent {
    ExternalAngle angle;
    BigPoint landing;
};

// A component has n rays: two at its root, and one at each other cusp. They run along its sides and
// into its cusps, so orbits from there repeat a ray's digits before they escape.
std::vector<RayAtComponent> rays_of_component(int power, const BigPoint& centre, std::size_t period,
                                              const std::atomic<bool>* cancel) {
    require_few_digits(period);
    const RayPlane map{power, Plane::parameter, {}, cancel};
    DerivedOrbit by_z{centre};
    by_z.step({power, Plane::dynamic, centre, cancel}, period - 1);
    const Wide by_c = NearbyOrbits(map, centre, period - 1).after(period - 1, {}).derivative;
    const double log_size = -log2_size(by_c) - by_z.derivative.log2() / (power - 1);
    // The higher the power, the nearer a component is to a disc of that radius.
    const double octaves = 1 / std::sqrt(power - 1);
    const std::size_t count = static_cast<std::size_t>(power) - (period == 1 ? 1 : 0);
    std::vector<RayAtComponent> rays;
    std::set<ExternalAngle> tried;
    const auto try_angle = [&](const Digits& digits) {
        const ExternalAngle angle = repeating(digits, period, power);
        if (rays.size() == count || !tried.insert(angle).second ||
            angle.in_base(power).period() != period)
            return false;
        RayWalk walk(map, angle.in_base(power));
        const std::optional<Landing> landing = landing_of(walk);
        const auto its_centre = landing && landing->parabolic
                                    ? centre_beside(*landing->parabolic, cancel)
                                    : std::nullopt;
        if (!its_centre || (*its_centre - centre).log2() > log_size - 16) return false;
        rays.push_back({angle, landing->c});
        return true;
    };
    // The valleys at a root may be too thin to be hit. So the second search takes any orbit's first
    // digits, and each tries the angles next to one that was right.
    for (const std::size_t laps : {2U, 1U}) {
        if (rays.size() == count) break;
        const int points = (laps == 2 ? 120 : 480) * power;
        for (const BigPoint& start :
             escaping_around(map, centre, log_size + octaves, log_size - 3 * octaves, points,
                             laps * period + 1, 24 * period + 32)) {
            if (rays.size() == count) break;
            std::optional<Digits> digits = leading_digits(map, start, 24 * period + 32);
            if (!digits || digits->size() < period ||
                repeats_for(*digits, period) < (laps - 1) * period || !try_angle(*digits))
                continue;
            digits->resize(period);
            for (const int change : {-1, 1}) {
                Digits next = *digits;
                do {
                    add_to_last_digit(next, change, power);
                } while (try_angle(next));
            }
        }
    }
    if (rays.size() < count) refuse_unfound();
    std::ranges::sort(rays, std::less(), &RayAtComponent::angle);
    return rays;
}

// Whether the ray stays within that distance of the point for a whole lap. It then lands there,
// since each lap in so small a disc is a smaller copy of the one before.
bool is_caught_near(RayWalk& walk, const BigPoint& point, double log_distance,
                    std::size_t most_laps) {
    for (std::size_t lap = 1; lap <= most_laps && walk.reaches(walk.end_of_lap(lap)); ++lap) {
        const auto last = walk.points().begin() + static_cast<std::ptrdiff_t>(walk.end_of_lap(lap));
        if (std::all_of(last - static_cast<std::ptrdiff_t>(walk.points_in_lap()), last + 1,
                        [&](const RayPoint& at) { return (at.z - point).log2() < log_distance; }))
            return true;
    }
    return false;
}

// The rays at a periodic point have one period, which is a multiple of the point's. Going round the
// cycle permutes them, unless each comes back to itself. Then there may be two.
ExternalAngles angles_of_periodic_point(const RayPlane& plane, const BigPoint& point,
                                        std::size_t period) {
    const NearbyOrbits cycle(plane, point, period);
    double log_linear = HUGE_VAL;  // Within this distance, a lap is nearly linear.
    for (std::size_t step = 0; step < period; ++step)
        log_linear =
            std::min(log_linear, log2_size(cycle.point(step)) - cycle.log_derivative(step));
    const Wide multiplier = cycle.after(period, {}).derivative;
    const double log_growth = log2_size(multiplier);
    log_linear += std::min(0.0, std::log2(log_growth)) - 4 - std::log2(plane.power);

    std::set<ExternalAngle> found;
    std::set<ExternalAngle> tried;
    for (std::size_t laps = 4; found.empty(); laps *= 3) {
        require_few_digits(laps * period / 6);
        const double log_inner = log_linear - static_cast<double>(laps) * log_growth;
        const auto most_steps = static_cast<std::size_t>(
            static_cast<double>(period) *
                std::min(2e4, 2 * (static_cast<double>(laps) - log_linear / log_growth)) +
            256);
        const BigPoint middle = point.with_bits(point.re.bits() + bits_to_resolve(log_inner));
        std::vector<BigPoint> starts =
            escaping_around(plane, middle, log_inner, log_inner - 0.1, 192, 0, most_steps);
        const std::size_t stride = starts.size() / 16 + 1;
        for (std::size_t i = 0; i < starts.size() && found.size() < 2; i += stride) {
            const Digits digits = leading_digits(plane, starts[i], most_steps).value_or(Digits());
            std::size_t best = period;
            for (std::size_t length = period; 2 * length <= digits.size(); length += period) {
                if (repeats_for(digits, length) > repeats_for(digits, best)) best = length;
            }
            if (repeats_for(digits, best) < best || best > max_angle_digits) continue;
            const ExternalAngle angle = repeating(digits, best, plane.power);
            if (!tried.insert(angle).second) continue;
            RayWalk walk(plane, angle.in_base(plane.power));
            if (!is_caught_near(walk, point, log_linear, 2 * digits.size() / best + 4)) continue;
            for (std::size_t steps = 0; steps < best; steps += period)
                found.insert(stepped(angle, plane.power, steps));
        }
    }
    return {found.begin(), found.end()};
}

}  // namespace

ExternalAngle stepped(const ExternalAngle& angle, int power, std::size_t steps) {
    const AngleDigits before = angle.in_base(power);
    AngleDigits after = before;
    for (std::size_t place = 0; place < after.digits.size(); ++place)
        after.digits[place] = static_cast<std::uint8_t>(before.digit(place + steps));
    return ExternalAngle(after);
}

// A point of each ray that is close to its landing point is taken back along the orbit. The digits
// of that point's angle are then read.
ExternalAngles angles_pulled_back(const RayPlane& plane, const BigPoint& point, std::size_t steps,
                                  const ExternalAngles& later) {
    if (steps == 0) return later;
    const NearbyOrbits orbit(plane, point, steps);
    const auto is_critical = [&](std::size_t step) {
        return log2_size(orbit.point(step)) <
               -static_cast<double>(point.re.bits()) / (2 * plane.power);
    };
    double log_close = 0;  // Within this of the orbit's end, each step back has one nearest root.
    double log_growth = 0;
    for (std::size_t step = steps; step-- > 0;) {
        if (is_critical(step)) break;
        log_growth += std::log2(plane.power) + (plane.power - 1) * log2_size(orbit.point(step));
        log_close = std::min(log_close, log2_size(orbit.point(step)) + log_growth);
    }

    std::set<ExternalAngle> angles;
    for (const ExternalAngle& angle : later) {
        RayWalk walk(plane, angle.in_base(plane.power));
        require_few_digits(steps + walk.angle.digits.size());
        // A ray creeps towards a parabolic point, and is then as close as it needs to be.
        is_caught_near(walk, orbit.last, log_close - 4 - std::log2(plane.power), 64);
        const RayPoint& start = walk.points().back();
        const long bits = point.re.bits() + start.z.re.bits();
        std::vector<BigPoint> points{start.z.with_bits(bits)};
        for (std::size_t step = steps; step-- > 0;) {
            const int roots = is_critical(step) ? plane.power : 1;
            for (const BigPoint& image : std::exchange(points, {})) {
                for (int i = 0; i < roots; ++i) {
                    const Wide near = roots == 1
                                          ? orbit.point(step)
                                          : wide(std::polar(1.0, full_turn * i / roots + 0.1));
                    points.push_back(
                        root_beside((image - plane.c).with_bits(bits), plane.power, near));
                }
            }
        }
        for (const BigPoint& earlier : points) {
            std::optional<Digits> digits =
                leading_digits(plane, earlier, steps + walk.level_of(walk.points().size()) + 16);
            if (!digits || digits->size() < steps) refuse_unfound();
            // The angle 0 may have been read as 0.111..., which a carry puts right.
            const bool carries =
                angle.text() == "0" && digits->size() > steps && (*digits)[steps] > 0;
            AngleDigits whole = walk.angle;
            if (carries) whole.digits = {static_cast<std::uint8_t>(plane.power - 1)};
            whole.digits.insert(whole.digits.begin(), digits->begin(),
                                digits->begin() + static_cast<std::ptrdiff_t>(steps));
            whole.preperiod += steps;
            angles.emplace(whole);
        }
    }
    return {angles.begin(), angles.end()};
}

ExternalAngles angles_of_point(const RayPlane& plane, const BigPoint& point,
                               Repetition repetition) {
    require_few_digits(repetition.preperiod + repetition.period);
    DerivedOrbit orbit{point};
    orbit.step(plane, repetition.preperiod);
    // Newton's method gives back the digits that the preperiod has cost.
    for (int round = 0; round < 16; ++round) {
        const RepeatingStep step(plane, orbit.z, 0, repetition.period);
        orbit.z = orbit.z + big_point(step.to_repeating_point());
    }
    return angles_pulled_back(plane, point, repetition.preperiod,
                              angles_of_periodic_point(plane, orbit.z, repetition.period));
}

// The rays at a Misiurewicz point of the map are those at z = c in that point's Julia set.
ExternalAngles angles_of_landmark(int power, const DecimalPoint& c, Repetition repetition,
                                  const std::atomic<bool>* cancel) {
    require_few_digits(repetition.preperiod + repetition.period);
    const BigPoint rough = BigPoint::of(c, BigFloat::bits_for(places_of(c)));
    auto root = newton_root(power, repetition, {rough}, cancel);
    if (root) root = newton_root(power, repetition, {root->c, 0, 4 * root->places}, cancel);
    if (!root) refuse_unfound();
    if (repetition.preperiod > 0) {
        return angles_of_point({power, Plane::dynamic, root->c, cancel}, root->c,
                               {repetition.preperiod - 1, repetition.period});
    }
    const std::vector<RayAtComponent> rays =
        rays_of_component(power, root->c, repetition.period, cancel);
    if (repetition.period == 1) return {rays.front().angle};
    return {rays.front().angle, rays.back().angle};
}

ExternalAngles angles_of_parabolic(const Parabolic& parabolic, const std::atomic<bool>* cancel) {
    const std::optional<BigPoint> centre = centre_beside(parabolic, cancel);
    if (!centre) refuse_unfound();
    ExternalAngles angles;
    for (const auto& [angle, landing] :
         rays_of_component(parabolic.power, *centre, parabolic.ray_period(), cancel)) {
        if ((landing - parabolic.c).log2() < (*centre - parabolic.c).log2() - 16)
            angles.push_back(angle);
    }
    if (angles.empty()) refuse_unfound();
    return angles;
}

}  // namespace juliascope
