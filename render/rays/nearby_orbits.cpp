#include "render/rays/nearby_orbits.h"

#include "render/base/error.h"

namespace juliascope {
namespace {

template <typename Number>
Number raised_to(Number z, int power) {
    Number result = z;
    for (int i = 1; i < power; ++i) result = result * z;
    return result;
}

Wide as_wide(Wide z) {
    return z;
}
Wide as_wide(Point z) {
    return wide(z);
}

}  // namespace

NearbyOrbits::NearbyOrbits(const RayPlane& plane, const BigPoint& start, std::size_t most_steps,
                           std::size_t kept_step)
    : power_(plane.power),
      c_varies_(plane.is_map()),
      c_(wide(plane.c_for(start))),
      log_clear_(std::log2(2 * std::abs(nearest_double(c_)) + 4) / power_) {
    const long bits = start.re.bits();
    const bool fits_double = bits < 900;
    const Wide one = wide(c_varies_ ? 1.0 : 0.0);
    BigOrbit orbit(power_, plane.c_for(start).with_bits(bits), start);
    Wide derivative = wide(1.0);
    for (std::size_t step = 0;; ++step) {
        throw_if_cancelled(plane.cancel);
        const Wide z = orbit.point();
        points_.push_back(z);
        if (fits_double) narrow_points_.push_back(nearest_double(z));
        log_derivatives_.push_back(derivative.exponent);
        least_log_derivative_ = std::min(least_log_derivative_, log_derivatives_.back());
        if (step == kept_step) kept = orbit.exact_point();
        if (step == most_steps || (z.exponent >= 0 && log2_size(z) > log_clear_)) break;
        derivative = raised_to(z, power_ - 1) * derivative * Point(power_) + one;
        orbit.step(bits);
    }
    last = orbit.exact_point();
}

// (Z + d)ⁿ − Zⁿ is d times the sum of all Zᵏ(Z + d)ⁿ⁻¹⁻ᵏ.
template <typename Number>
NearbyOrbits::Moved NearbyOrbits::run(const std::vector<Number>& points, std::size_t steps,
                                      Number offset) const {
    const auto number = [](double value) {
        if constexpr (std::is_same_v<Number, Wide>) {
            return wide(value);
        } else {
            return Point(value);
        }
    };
    const Number dc = c_varies_ ? offset : Number();
    const Number one = number(c_varies_ ? 1 : 0);
    const Number power = number(power_);
    Number derivative = number(1);
    for (std::size_t step = 0; step < steps; ++step) {
        const Number z = points[step] + offset;
        Number z_power = z;
        Number factor = points[step] + z;
        for (int i = 2; i < power_; ++i) {
            z_power = z_power * z;
            factor = factor * points[step] + z_power;
        }
        derivative = power * z_power * derivative + one;
        offset = factor * offset + dc;
    }
    return {as_wide(offset), as_wide(derivative)};
}

NearbyOrbits::Moved NearbyOrbits::after(std::size_t steps, Wide offset) const {
    return narrow_points_.empty() ? run(points_, steps, offset)
                                  : run(narrow_points_, steps, nearest_double(offset));
}

// log φ(z) = log z + Σ log(1 + c/zₖⁿ) / nᵏ⁺¹, over the orbit z₀ = z, z₁, ...
std::optional<Escape> NearbyOrbits::escape(Wide offset) const {
    constexpr std::size_t spare_steps = 4;  // By which a neighbour may outlast the big orbit.
    const Wide c = c_varies_ ? c_ + offset : c_;
    const double log_clear = std::log2(2 * std::abs(nearest_double(c)) + 4) / power_;
    std::size_t steps = last_step() - std::min<std::size_t>(last_step(), 1);
    const Moved moved = after(steps, offset);
    Wide z = points_[steps] + moved.offset;
    Wide derivative = moved.derivative;
    const auto step = [&] {
        const Wide lower = raised_to(z, power_ - 1);
        derivative = lower * derivative * Point(power_) + wide(c_varies_ ? 1.0 : 0.0);
        z = lower * z + c;
    };
    for (; !(log2_size(z) > log_clear); ++steps) {
        if (steps == last_step() + spare_steps) return std::nullopt;
        step();
    }
    Point log_phi = wide_log(z);
    double weight = 1;
    while (power_ * log2_size(z) < log2_size(c) + 56) {
        weight /= power_;
        log_phi += weight * std::log(1.0 + nearest_double(c / raised_to(z, power_)));
        step();
    }
    return Escape{steps, log_phi, derivative / z * Point(weight)};
}

}  // namespace juliascope
