// The points of a reference orbit, rounded to double, and how much room they leave an offset.
#pragma once

#include <vector>

#include "render/orbit/offset_limits.h"
#include "render/orbit/reference_view.h"

namespace juliascope {

// See ReferenceView for the arrays.
struct RoundedOrbit {
    [[nodiscard]] std::uint32_t last() const {
        return static_cast<std::uint32_t>(points.size() - 1);
    }
    [[nodiscard]] Wide operator[](std::size_t at) const {
        return widened<double>(points[at], exponents[at]);
    }
    void add(Wide point);
    void end_at(std::uint32_t at);

    // The factor nZⁿ⁻¹ by which a step from Z multiplies a small offset.
    [[nodiscard]] Wide factor(Wide point) const {
        Wide total = power == 2 ? Wide{point.digits, point.exponent + 1}
                                : product(point, widened({static_cast<double>(power), 0}));
        for (int i = 2; i < power; ++i) total = product(total, point);
        return total;
    }

    // R² - |Z|², as a real number.
    [[nodiscard]] Wide margin(std::size_t at) const {
        return margins.empty() ? widened({radius_squared - norm(points[at]), 0}) : margins[at];
    }

    // log₂ of a radius around the point `at`, within which no orbit escapes for steps_after_a_skip
    // steps. Each step may add up to `dc` to an offset.
    [[nodiscard]] double log_lasting_radius(std::uint32_t at, double dc) const;

    int power = 2;
    Complex<double> c{};
    double radius_squared = 0;
    std::vector<OrbitPoint<double>> points;
    std::vector<std::int32_t> exponents;
    std::vector<Wide> margins;
};

}  // namespace juliascope
