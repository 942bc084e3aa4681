// A reference orbit: worked out in MPFR and then rounded, with its table of skips.
#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include "render/compute/job.h"
#include "render/dynamics/growth.h"
#include "render/orbit/perturbed_orbit.h"
#include "render/scene/colour_origin.h"

namespace juliascope {

// At 72 to 120 bytes a point, this bounds an orbit whatever the iteration limit.
constexpr std::uint32_t max_orbit_steps = 1 << 20;

// The arrays that a ReferenceView points to.
template <typename T>
struct OrbitTables {
    [[nodiscard]] ReferenceView<T> view() const {
        return {points.data(),
                wide_points.data(),
                skips.data(),
                dc_skips.data(),
                margins.empty() ? nullptr : margins.data(),
                static_cast<std::uint32_t>(points.size() - 1),
                power};
    }

    int power = 2;
    std::vector<OrbitPoint<T>> points;
    std::vector<WideOf<T>> wide_points;
    std::vector<BilinearStep<T>> skips;
    std::vector<BilinearStep<T>> dc_skips;  // Empty in the dynamic plane.
    std::vector<WideOf<T>> margins;
};

// One step as a skip. d -> 2Z d leaves out d², which is below the rounding while |d| < 2^-53 |2Z|.
// And d must be too small to take z across the escape circle.
BilinearStep<double> single_step(const ReferenceView<double>& orbit, std::size_t at);

struct ReferenceOrbit : OrbitTables<double> {
    // Takes the orbit of `start` as far as it is of use to the points within 2^log_radius of it.
    // In the parameter plane `start` is c, and the orbit is that of 0. The formula must be zⁿ + c.
    // The view and the colouring are not read. Another thread may watch `steps_done` meanwhile.
    // Throws Cancelled.
    ReferenceOrbit(const Scene& scene, const DecimalPoint& start, double log_radius,
                   const std::atomic<bool>* cancel,
                   std::atomic<std::uint32_t>* steps_done = nullptr);

    // The tables in float or double. The float tables are made on first use, on any thread.
    template <typename T>
    [[nodiscard]] const OrbitTables<T>& in() const {
        if constexpr (std::is_same_v<T, double>) {
            return *this;
        } else {
            std::call_once(rounding_, [&] { round_to_float(); });
            return in_float_;
        }
    }

    // The bits added to each skip's limit for offsets in T. None if the orbit grazes the circle.
    template <typename T>
    [[nodiscard]] int skip_slack() const {
        return margins.empty() ? OffsetLimits<T>::skip_slack : 0;
    }

    double lead_in = 0;
    ColourOrigin steady_origin;
    // log₂ of the view's least radius at a step near 0, where pixels may rebase to the orbit of 0.
    double log_radius_near_zero = 0;
    // The orbit reached max_orbit_steps while the view's points still needed it.
    bool cut_short = false;
    bool ends_on_cycle = false;  // The orbit ends on an attracting cycle.
    // If the orbit ended before the iteration limit, it is the same for any limit from this one up.
    std::optional<std::uint32_t> same_from_limit;

private:
    void follow(const Scene& scene, const DecimalPoint& start, double log_radius,
                const std::atomic<bool>* cancel, std::atomic<std::uint32_t>* steps_done);
    void end_near_zero();
    void round_to_float() const;

    mutable std::once_flag rounding_;
    mutable OrbitTables<float> in_float_;
};

}  // namespace juliascope
