#include "render/deep/rounded_orbit.h"

#include <algorithm>
#include <array>

#include "render/dynamics/growth.h"

namespace juliascope {

// A high power can take the last point beyond any float. At 2^100 it still counts as escaped.
void RoundedOrbit::add(Wide point) {
    const int in_range = std::clamp(point.exponent, tiny_exponent, 100);
    points.push_back({scaled(point.digits, in_range)});
    exponents.push_back(point.exponent - in_range);
}

void RoundedOrbit::end_at(std::uint32_t at) {
    points.resize(at + 1);
    exponents.resize(at + 1);
    if (!margins.empty()) margins.resize(at + 1);
}

// A disc of radius r around Z lands within (|Z| + r)ⁿ - |Z|ⁿ of the next point. This solves that
// for r, from the last of the steps back to the first.
double RoundedOrbit::log_lasting_radius(std::uint32_t at, double dc) const {
    constexpr int least_exponent = -200;  // A smaller gap is raised to this, and `lowered` says so.
    int lowered = 0;
    std::array<double, steps_after_a_skip> sizes{};
    std::array<double, steps_after_a_skip> gaps{};
    const double radius = std::sqrt(radius_squared);
    Complex<double> z{};
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        const bool is_known = at + i <= last();
        z = is_known ? Complex<double>(points[at + i]) : power_step(z, c, power);
        sizes[i] = std::sqrt(norm(z));
        gaps[i] = radius - sizes[i] - (is_known ? 0 : 0x1p-20);
        if (is_known && !margins.empty()) {
            const Wide exact = margins[at + i];
            gaps[i] = scaled(exact.digits, std::max(exact.exponent, least_exponent)).re /
                      (radius + sizes[i]);
            lowered = std::min(lowered, exact.exponent - least_exponent);
        }
        if (!(gaps[i] > 0)) return -HUGE_VAL;
    }

    double r = gaps.back();
    for (std::size_t i = sizes.size() - 1; i-- > 0;) {
        r -= std::ldexp(dc, -lowered);
        if (!(r > 0)) return -HUGE_VAL;
        const double size = sizes[i];
        const double outer = power == 2 ? std::sqrt(size * size + r)
                                        : std::pow(std::pow(size, power) + r, 1.0 / power);
        r = std::min(gaps[i], r / (power == 2 ? outer + size : power * std::pow(outer, power - 1)));
    }
    return std::log2(r) + lowered;
}

}  // namespace juliascope
