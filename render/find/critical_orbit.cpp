#include "render/find/critical_orbit.h"

#include <algorithm>
#include <numbers>

#include "render/base/error.h"
#include "render/orbit/perturbation.h"

namespace juliascope {

long places_of(const DecimalPoint& point) {
    const auto of_part = [](const Decimal& part) {
        return static_cast<long>(part.digit_count()) - part.magnitude() - 1;
    };
    return std::max({0L, of_part(point.re), of_part(point.im)});
}

double log2_of_place(long places) {
    return -static_cast<double>(places) * std::numbers::ln10 * std::numbers::log2e;
}

long rounded_place_of(const DecimalPoint& c) {
    return places_of(c) < 15 ? 40 : places_of(c);
}

std::uint32_t most_steps_for(long places) {
    return static_cast<std::uint32_t>(std::min(50'000 + 3'000 * places, 1'000'000L));
}

CriticalOrbit::CriticalOrbit(int n, DecimalPoint constant, const std::atomic<bool>* cancel_flag)
    : power(n),
      c(std::move(constant)),
      cancel(cancel_flag),
      most_bits_(BigFloat::bits_for(places_of(c))),
      most_steps_(most_steps_for(places_of(c))) {
    start(BigFloat::default_bits);
}

void CriticalOrbit::start(long bits) {
    bits_ = bits;
    orbit_.emplace(power, c, c, bits);
    points_ = {{}, {orbit_->point(), widened({1, 0}), widened({1, 0})}};
}

bool CriticalOrbit::reaches(std::uint32_t step) {
    constexpr long spare_bits = 96;
    while (last() < step && last() < most_steps_) {
        throw_if_cancelled(cancel);
        const Point now = points_.back();
        // Rounding acts like a change in the last bit of c, which dz/dc magnifies. A return close
        // to 0 is magnified again by the zoom. If the bits do not cover both, start over with more.
        const long error_bits = now.dz_dc.exponent + spare_bits;
        if (bits_ < most_bits_ && error_bits + std::max(now.dz_dz1.exponent, 0) > bits_) {
            start(std::min(3 * bits_, most_bits_));
            continue;
        }
        if (error_bits > bits_) return false;
        if (now.z.exponent >= 4) return false;
        orbit_->step(bits_);
        const Wide factor = offset_factor(now.z, now.z, power);
        points_.push_back({orbit_->point(), sum(product(factor, now.dz_dc), widened({1, 0})),
                           product(factor, now.dz_dz1)});
    }
    return last() >= step;
}

// A little beyond 2, since a rounded z cannot tell on which side of 2 it lies.
std::optional<std::uint32_t> CriticalOrbit::escape() const {
    std::optional<std::uint32_t> first;
    for (std::uint32_t step = last(); log2_size(points_[step].z) > 1 + 1e-12; --step) first = step;
    return first;
}

double CriticalOrbit::log_zoom(std::uint32_t step) const {
    return log2_size(points_[step].dz_dz1) / (power - 1);
}

double CriticalOrbit::log_renormalised_c(std::uint32_t step) const {
    return log2_size(points_[step].z) + log_zoom(step);
}

}  // namespace juliascope
