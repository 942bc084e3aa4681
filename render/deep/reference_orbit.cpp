#include "render/deep/reference_orbit.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "render/base/error.h"
#include "render/deep/big_orbit.h"
#include "render/deep/settling.h"
#include "render/dynamics/traits.h"
#include "render/dynamics/trap.h"

namespace juliascope {
namespace {

// No pixel starts nearer to the reference orbit than the view's size / 2^innermost_bits, even in a
// poster or in a preview that borrows the orbit.
constexpr double innermost_bits = 64;
// Each step keeps this many bits below the innermost pixel's offset: more than a double's 53.
constexpr double guard_bits = 64;
// Where |Z|² is within this share of R², a double cannot be trusted to tell which pixels escape.
constexpr double grazing_share = 0x1p-20;

BilinearStep<double> merged(const BilinearStep<double>& first, const BilinearStep<double>& second) {
    // A factor is below 2^(exponent + 2) in size.
    const int limit = std::min(first.limit, second.limit - first.factor.exponent - 2);
    return {product(second.factor, first.factor), std::max(limit, Wide::exponent_of_zero)};
}

std::vector<BilinearStep<double>> skips_along(const ReferenceView<double>& orbit) {
    std::vector<BilinearStep<double>> skips(orbit.last + 1);
    for (std::size_t half = 1; 2 * half < skips.size(); half *= 2) {
        for (std::size_t middle = half; middle + half < skips.size(); middle += 2 * half) {
            skips[middle] = half == 1
                                ? merged(single_step(orbit, middle - 1), single_step(orbit, middle))
                                : merged(skips[middle - half / 2], skips[middle + half / 2]);
        }
    }
    return skips;
}

// The factors B of the skips d -> A·d + B·dc, ordered as in skips_along(). One step has B = 1.
std::vector<BilinearStep<double>> dc_skips_along(const ReferenceView<double>& orbit) {
    const BilinearStep<double> single{widened({1, 0}), -Wide::exponent_of_zero};
    std::vector<BilinearStep<double>> dc_skips(orbit.last + 1);
    for (std::size_t half = 1; 2 * half < dc_skips.size(); half *= 2) {
        for (std::size_t middle = half; middle + half < dc_skips.size(); middle += 2 * half) {
            const BilinearStep<double> first = half == 1 ? single : dc_skips[middle - half / 2];
            const BilinearStep<double> second = half == 1 ? single : dc_skips[middle + half / 2];
            const BilinearStep<double> onwards =
                half == 1 ? single_step(orbit, middle) : orbit.skips[middle + half / 2];
            const int limit =
                std::min({first.limit, second.limit, onwards.limit - first.factor.exponent - 3});
            dc_skips[middle] = {sum(product(onwards.factor, first.factor), second.factor),
                                std::max(limit, Wide::exponent_of_zero)};
        }
    }
    return dc_skips;
}

// Finds where a reference orbit in the parameter plane may end because it has found its cycle.
// Pixels leave the orbit's end with z rounded to double, which loses least at the cycle's point
// nearest to 0. There the derivative, the product of the steps' factors, falls to a new low.
class CycleWatch {
public:
    bool is_nearest_to_zero(double log_factor) {
        log_derivative_ += std::max(log_factor, -1e6);
        return log_derivative_ < std::exchange(least_, std::min(least_, log_derivative_));
    }

private:
    double log_derivative_ = 0;
    double least_ = Growth::log_settled;
};

// The trap at half its radius. With the reference orbit in here, any untrapped point is far off.
TrappingDisc<double> middle_of_trap(const Job& job) {
    TrappingDisc<double> trap = find_trap(job.c, job.radius_squared, max_orbit_steps);
    trap.radius_squared = trap.radius_squared > 1e-6 ? trap.radius_squared / 4 : 0;
    return trap;
}

}  // namespace

BilinearStep<double> single_step(const ReferenceView<double>& orbit, std::size_t at) {
    const Wide point = orbit.wide_points[at];
    const Wide* margins = orbit.margins;
    const int power = orbit.power;
    int limit =
        point.exponent - 53 - static_cast<int>(std::bit_width(static_cast<unsigned>(power) - 2));
    // An offset changes |z|² by up to 2|Z||d|, which is below 2^(the two exponents + 4).
    if (margins != nullptr)
        limit = margins[at].digits.re > 0
                    ? std::min(limit, margins[at].exponent - point.exponent - 4)
                    : Wide::exponent_of_zero;
    Wide factor = product(widened({static_cast<double>(power), 0}), point);
    for (int i = 2; i < power; ++i) factor = product(factor, point);
    return {factor, std::max(limit, Wide::exponent_of_zero)};
}

ReferenceOrbit::ReferenceOrbit(const Scene& scene, const DecimalPoint& start, double log_radius,
                               const std::atomic<bool>* cancel,
                               std::atomic<std::uint32_t>* steps_done) {
    power = perturbed_power(scene.formula);
    follow(scene, start, log_radius, cancel, steps_done);
    skips = skips_along(view());
    if (scene.formula.plane == Plane::parameter) dc_skips = dc_skips_along(view());
}

// Two sizes are followed: the whole view's, which gives the lead-in, and the innermost pixel's
// offset, which says how many digits the orbit needs and when it may end. Beside a small copy of
// the Mandelbrot set the two differ: outer pixels fly off while inner ones keep returning to 0.
void ReferenceOrbit::follow(const Scene& scene, const DecimalPoint& start, double log_radius,
                            const std::atomic<bool>* cancel,
                            std::atomic<std::uint32_t>* steps_done) {
    const Job job = plain_job(scene, {1, 1}, Precision::float64);
    const Plane plane = scene.formula.plane;
    const bool c_varies = plane == Plane::parameter;
    const TrappingDisc<double> trap =
        power == 2 && !c_varies ? middle_of_trap(job) : TrappingDisc<double>{};
    Growth growth(power, log_radius, plane);
    CycleWatch cycle;
    SettlingWatch settling;
    double log_innermost = std::min(0.0, log_radius) - innermost_bits;
    const double log_least = c_varies ? log_innermost : -1e9;  // Each step adds dc.
    // A step near 0 takes an offset d to dⁿ. Inside the set d shrinks for ever, so cap the bits.
    const double most_zoom_bits = 64 - (power + 1) * log_innermost;
    BigOrbit orbit(power, c_varies ? start : scene.c, start,
                   static_cast<long>(guard_bits + most_zoom_bits));
    std::vector<std::pair<std::size_t, Wide>> grazes;
    if (c_varies) {
        wide_points.emplace_back();
        points.emplace_back();
    }

    for (std::uint32_t count = c_varies ? 1 : 0;; ++count) {
        throw_if_cancelled(cancel);
        same_from_limit = count + 1;
        if (steps_done != nullptr) steps_done->store(count, std::memory_order_relaxed);
        const Wide point = wide_points.emplace_back(orbit.point());
        // A high power can take z beyond any double. Capped at 2^400, z still counts as escaped.
        const Wide in_range{point.digits, std::min(point.exponent, 400)};
        const Complex<double> z = points.emplace_back(OrbitPoint<double>{narrowed(in_range)});
        const double beyond = norm(z) / job.radius_squared - 1;
        if (growth.grown() || (beyond >= 0 && grazes.empty())) lead_in = growth.lead_in();
        if (std::abs(beyond) < grazing_share)
            grazes.emplace_back(count, orbit.margin(scene.radius_of_powers(), plane));
        ends_on_cycle = count > 0 && trap.holds(z);
        if (beyond >= grazing_share || log_innermost > 2 || ends_on_cycle) break;
        if (count >= iteration_limit(scene, growth.lead_in())) {
            same_from_limit.reset();
            break;
        }
        if (count == max_orbit_steps) {
            cut_short = !growth.grown() && growth.log_radius() > log_radius;
            end_near_zero();
            break;
        }

        const double log_distance = log2_size(point);
        const double log_factor = (power - 1) * log_distance + std::log2(power);
        if (!growth.grown() && log_distance < growth.log_radius() + 24) {
            log_radius_near_zero = std::min(log_radius_near_zero, growth.log_radius());
        }
        growth.step(log_distance);
        const double log_view = growth.grown() ? -HUGE_VAL : growth.log_radius();
        ends_on_cycle =
            c_varies ? cycle.is_nearest_to_zero(log_factor) && (growth.grown() || growth.settled())
                     : settling.has_settled(count, point, log_factor, log_view);
        if (ends_on_cycle) break;
        log_innermost =
            std::max(log_least, log_innermost + std::max(log_factor, (power - 1) * log_innermost));
        orbit.step(static_cast<long>(guard_bits +
                                     std::clamp(-log_innermost, innermost_bits, most_zoom_bits)));
    }

    steady_origin = growth.steady_origin();
    if (grazes.empty()) return;
    for (const Complex<double> z : points)
        margins.push_back(widened({job.radius_squared - norm(z), 0}));
    for (const auto& [at, margin] : grazes) {
        if (at < margins.size()) margins[at] = margin;
    }
}

// Pixels leave an orbit's end with z rounded to double. That loses least where z is smallest.
void ReferenceOrbit::end_near_zero() {
    const auto nearest = std::min_element(
        wide_points.rbegin(), wide_points.rbegin() + max_orbit_steps / 2, smaller<double>);
    wide_points.erase(nearest.base(), wide_points.end());
    points.resize(wide_points.size());
}

void ReferenceOrbit::round_to_float() const {
    const auto wide = [](Wide z) { return widened(rounded<float>(z.digits), z.exponent); };
    const auto skip = [&](const BilinearStep<double>& exact) {
        const bool ever_holds = exact.limit > Wide::exponent_of_zero;
        return BilinearStep<float>{wide(exact.factor),
                                   exact.limit + (ever_holds ? skip_slack<float>() : 0)};
    };
    // An orbit's last point may be beyond any float. Capped at 2^100, it still counts as escaped.
    const auto point = [&](Wide z) {
        return OrbitPoint<float>{narrowed(wide({z.digits, std::min(z.exponent, 100)}))};
    };
    const auto fill = [](auto& to, const auto& from, const auto& convert) {
        to.resize(from.size());
        std::ranges::transform(from, to.begin(), convert);
    };
    in_float_.power = power;
    fill(in_float_.points, wide_points, point);
    fill(in_float_.wide_points, wide_points, wide);
    fill(in_float_.skips, skips, skip);
    fill(in_float_.dc_skips, dc_skips, skip);
    fill(in_float_.margins, margins, wide);
}

}  // namespace juliascope
