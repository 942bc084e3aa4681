// An orbit worked out in MPFR and then rounded, with its table of skips.
#pragma once

#include <atomic>
#include <vector>

#include "render/compute/job.h"
#include "render/core/perturbation.h"
#include "render/formula/growth.h"
#include "render/scene/colour_origin.h"

namespace juliascope {

// At 72 to 120 bytes a point, this bounds an orbit whatever the iteration limit.
constexpr std::uint32_t max_orbit_steps = 1 << 20;

struct ReferenceOrbit {
    // Takes the orbit of `start` as far as it is of use to the points within 2^log_radius of it.
    // In the parameter plane `start` is c, and the orbit is that of 0. The formula must be zⁿ + c.
    // The view and the colouring are not read. Throws Cancelled.
    ReferenceOrbit(const Scene& scene, const DecimalPoint& start, double log_radius,
                   const std::atomic<bool>* cancel);

    [[nodiscard]] Reference view() const {
        return {points.data(),
                wide_points.data(),
                skips.data(),
                drifts.data(),
                margins.empty() ? nullptr : margins.data(),
                static_cast<std::uint32_t>(points.size() - 1),
                power};
    }

    int power;
    std::vector<OrbitPoint> points;
    std::vector<Wide> wide_points;
    std::vector<Skip> skips;
    std::vector<Skip> drifts;  // Empty in the dynamic plane.
    std::vector<Wide> margins;

    double lead_in = 0;
    ColourOrigin steady_origin;
    // How small the points' offsets are at the passes where they may leave for the orbit of 0.
    double log_radius_near_zero = 0;
    // It reached max_orbit_steps while the points still needed it.
    bool cut_short = false;

private:
    void follow(const Scene& scene, const DecimalPoint& start, double log_radius,
                const std::atomic<bool>* cancel);
    void end_near_zero();
};

}  // namespace juliascope
