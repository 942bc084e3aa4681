#include "render/formula/growth.h"

#include <algorithm>
#include <cmath>

#include "render/numbers/big_float.h"

namespace juliascope {

// A disc of radius r about Z lands within (2|Z| + r) r of Z² + c.
void Growth::step(double log_distance) {
    grown_ = grown_ || log_radius_ > 2;
    if (!grown_) lead_in_ += std::max(0.0, 1 - 4 * std::exp2(log_radius_));
    if (log_radius_at_zero_ == 0 && log_distance < log_radius_ + 2)
        log_radius_at_zero_ = std::min(0.0, log_radius_);
    // Once the view has grown, only its middle is still of interest.
    const double reach = grown_ ? std::min(log_radius_, -4.0) : log_radius_;
    const double larger = std::max(log_distance + 1, reach);
    const double smaller = std::min(log_distance + 1, reach);
    constexpr double nothing = -1e9;
    log_radius_ =
        std::max(nothing, log_radius_ + larger + std::log2(1 + std::exp2(smaller - larger)));
    if (!grown_) least_log_radius_ = std::min(least_log_radius_, log_radius_);
}

Growth Growth::with_passes_of(const Growth& later) const {
    Growth growth = *this;
    growth.log_radius_at_zero_ = later.log_radius_at_zero_;
    return growth;
}

std::uint32_t iteration_limit(const Scene& scene, double lead_in) {
    const double limit = scene.max_iter + (scene.auto_iter ? 4 * lead_in : 0);
    return static_cast<std::uint32_t>(std::min<double>(limit, max_iteration_limit));
}

Growth growth_in_double(const Scene& scene, double radius_squared) {
    constexpr std::uint32_t max_steps = 1 << 16;
    constexpr double attracted = -400;
    const Growth start(BigFloat(scene.view.span).log2());
    Growth growth = start;
    const Complex<double> c{scene.c.re.to_double(), scene.c.im.to_double()};
    Complex<double> z{scene.view.center.re.to_double(), scene.view.center.im.to_double()};
    for (std::uint32_t count = 0; !growth.grown() && norm(z) < radius_squared; ++count) {
        if (count >= std::min(max_steps, iteration_limit(scene, growth.lead_in())) ||
            growth.log_radius() < attracted)
            return start.with_passes_of(growth);
        growth.step(std::log2(norm(z)) / 2);
        z = step(z, c);
    }
    return growth;
}

}  // namespace juliascope
