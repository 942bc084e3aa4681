#include "render/dynamics/growth.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "render/dynamics/dynamics.h"
#include "render/numbers/big_point.h"
#include "render/orbit/wide.h"
#include "render/scene/view.h"

namespace juliascope {

namespace {

// A disc of radius r about Z lands within s = (|Z| + r)ⁿ - |Z|ⁿ of Zⁿ + c. Returns log₂(s / r).
double log_stretch(double log_distance, double log_radius, int power) {
    if (power == 2) return log_of_sum(log_distance + 1, log_radius);
    const double log_outer = log_of_sum(log_distance, log_radius);
    const double share = std::exp2(log_distance - log_outer);
    double terms = 0;
    for (int i = 0; i < power; ++i) terms = terms * share + 1;
    return (power - 1) * log_outer + std::log2(terms);
}

std::uint32_t capped(double limit) {
    return static_cast<std::uint32_t>(std::min<double>(limit, max_iteration_limit));
}

}  // namespace

Complex<double> power_step(Complex<double> z, Complex<double> c, int power) {
    if (power == 2) return step(z, c);
    Complex<double> raised = z;
    for (int i = 1; i < power; ++i) raised = product(raised, z);
    return {raised.re + c.re, raised.im + c.im};
}

void Growth::step(double log_distance) {
    grown_ = grown_ || log_radius_ > 2;
    if (!grown_) lead_in_ += std::max(0.0, 1 - 4 * std::exp2(log_radius_));
    if (log_radius_at_zero_ == 0 && log_distance < log_radius_ + 2)
        log_radius_at_zero_ = std::min(0.0, log_radius_);
    // Once the view has grown, only its middle is still of interest.
    const double reach = grown_ ? std::min(log_radius_, -4.0) : log_radius_;
    constexpr double nothing = -1e9;
    const double own_share = 1 / (1 + power_ * std::exp2(std::min(log_distance - reach, 99.0)));
    zoom_exponent_ = std::min(zoom_exponent_ * (1 + (power_ - 1) * own_share), 1e9);
    const double stretch = log_stretch(log_distance, reach, power_);
    const double carried = std::max(nothing, log_radius_ + stretch);
    log_derivative_ += stretch;
    log_radius_ = log_of_sum(carried, log_c_radius_);
    if (log_radius_ > carried)
        zoom_exponent_ = std::lerp(1, zoom_exponent_, std::exp2(carried - log_radius_));
    steady_.step((log_small - log_radius_) / zoom_exponent_);
    if (!grown_) least_log_radius_ = std::min(least_log_radius_, log_radius_);
}

// Below the range of radii that this gives, dc matters or the view has settled. Above it, the
// steady origin moves.
Growth::Coasting Growth::coasting() const {
    const double log_settling = log_c_radius_ > -HUGE_VAL && !settled()
                                    ? log_radius_ + log_settled - log_derivative_
                                    : -HUGE_VAL;
    return {std::max(log_c_radius_ + clear_bits, log_settling),
            std::min(-clear_bits, log_small - steady_.least_ahead() * zoom_exponent_)};
}

void Growth::coast(std::uint32_t steps, double log_factor, double log_shift) {
    lead_in_ += steps;
    log_radius_ = log_of_sum(log_radius_, log_c_radius_ + log_shift) + log_factor;
    log_derivative_ += log_factor;
    steady_.coast(steps);
}

Growth Growth::with_origin_and_zero_of(const Growth& later) const {
    Growth growth = *this;
    growth.log_radius_at_zero_ = later.log_radius_at_zero_;
    growth.steady_ = later.steady_;
    return growth;
}

std::uint32_t iteration_limit(const Scene& scene, double lead_in) {
    // A small copy of the Mandelbrot set grows in a few laps, and needs a hundred to look sharp.
    const double factor = scene.formula.plane == Plane::parameter ? 20 : 4;
    const double limit = scene.max_iter + (scene.auto_iter ? factor * lead_in : 0);
    return capped(limit);
}

std::uint32_t iteration_limit(const Scene& scene) {
    constexpr double steps_an_octave = 80;
    const double octaves = std::max(0.0, -BigFloat(scene.view.span).log2());
    return capped(scene.max_iter + (scene.auto_iter ? steps_an_octave * octaves : 0));
}

std::uint32_t round_limit(double steps) {
    return capped(Decimal(fmt::format("{:.1e}", steps)).to_double());
}

Growth growth_in_double(const Scene& scene, int power, double radius_squared) {
    constexpr std::uint32_t max_steps = 1 << 16;
    constexpr double attracted = -400;
    const Growth start(power, log_longest_span(scene.view), scene.formula.plane);
    Growth growth = start;
    Complex<double> z = plain(nearest_double(scene.view.center));
    const Complex<double> c =
        scene.formula.plane == Plane::parameter ? z : plain(nearest_double(scene.c));
    for (std::uint32_t count = 0; !growth.grown() && norm(z) < radius_squared; ++count) {
        if (count >= std::min(max_steps, iteration_limit(scene, growth.lead_in())) ||
            growth.log_radius() < attracted || growth.settled())
            return start.with_origin_and_zero_of(growth);
        growth.step(std::log2(norm(z)) / 2);
        z = power_step(z, c, power);
    }
    return growth;
}

}  // namespace juliascope
