// An orbit worked out in MPFR and then rounded, with its table of skips.
#pragma once

#include <atomic>
#include <vector>

#include "render/core/growth.h"
#include "render/deep/perturbation.h"

namespace juliascope {

// At 72 bytes a point, this bounds an orbit at 72 MiB, whatever the iteration limit.
constexpr std::uint32_t max_orbit_steps = 1 << 20;

struct ReferenceOrbit {
    // Takes the orbit of `start` as far as it is of use to the points within 2^log_radius of it.
    // Only c, the escape radius and the iteration limit are read from the scene. Throws Cancelled.
    ReferenceOrbit(const Scene& scene, const DecimalPoint& start, double log_radius,
                   const std::atomic<bool>* cancel);

    [[nodiscard]] Reference view() const {
        return {points.data(), wide_points.data(), skips.data(),
                static_cast<std::uint32_t>(points.size() - 1)};
    }

    std::vector<Complex<double>> points;
    std::vector<Wide> wide_points;
    std::vector<Skip> skips;

    double lead_in = 0;
    // How small the points' offsets are at the passes where they may leave for the orbit of 0.
    double log_radius_near_zero = 0;
    // It reached max_orbit_steps while the points still needed it.
    bool cut_short = false;
};

// One step as a skip: d -> 2Z d leaves out d², which is below the rounding while |d| < 2^-53 |2Z|.
Skip linear_step(Wide point);

}  // namespace juliascope
