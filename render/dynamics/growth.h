// Follows the size of a view as z -> zⁿ + c carries it along the orbit of its centre.
//
// A tiny view first takes many steps as one piece, until it has grown as large as the whole set.
// That lead-in is part of every pixel's count. Colours start after it, so a deep picture is as
// colourful as a wide one, and the automatic iteration limit rises with it. Sizes are kept as
// logarithms to base 2, since they can be far outside the range of double.
#pragma once

#include "render/core/escape.h"
#include "render/scene/colour_origin.h"
#include "render/scene/scene.h"

namespace juliascope {

// A step of zⁿ + c in double, as near as this needs it.
Complex<double> power_step(Complex<double> z, Complex<double> c, int power);

class Growth {
public:
    // An orbit whose steps have shrunk offsets by this much has found an attracting cycle.
    static constexpr double log_settled = -32;

    // In the parameter plane the view is a disc of values of c, and its first step is from z = c.
    Growth(int power, double log_radius, Plane plane)
        : power_(power),
          log_push_(plane == Plane::parameter ? log_radius : -HUGE_VAL),
          log_radius_(log_radius),
          least_log_radius_(log_radius),
          steady_(log_small - log_radius) {}

    // `log_distance` is that of the centre from 0, before the step.
    void step(double log_distance);

    [[nodiscard]] double log_radius() const { return log_radius_; }
    // A pass near 0 makes the view smaller than it began.
    [[nodiscard]] double least_log_radius() const { return least_log_radius_; }
    // Its size when it first comes close to 0, or 0 if it has grown as large as 1 by then.
    [[nodiscard]] double log_radius_at_zero() const { return log_radius_at_zero_; }
    [[nodiscard]] bool grown() const { return grown_; }
    // Whether all of a view in the parameter plane has been drawn in by a cycle.
    [[nodiscard]] bool settled() const { return log_push_ > -HUGE_VAL && log_pull_ < log_settled; }
    // It changes smoothly with the view.
    [[nodiscard]] double lead_in() const { return lead_in_; }

    [[nodiscard]] ColourOrigin steady_origin() const { return steady_.origin(); }

    // This one, but with the steady_origin() and the log_radius_at_zero() of `later`.
    [[nodiscard]] Growth with_passes_of(const Growth& later) const;

private:
    static constexpr double log_small = -2;

    int power_;
    double log_push_;      // What each step adds to the radius, since c varies.
    double log_pull_ = 0;  // What all the steps have multiplied it by.
    double log_radius_;
    double least_log_radius_;
    SteadyOrigin steady_;
    double log_radius_at_zero_ = 0;
    double gearing_ =
        1;  // The octaves of its size for each of the span's. A pass by 0 multiplies that.
    double lead_in_ = 0;
    bool grown_ = false;
};

// The scene's iteration limit, raised if it asks for that.
std::uint32_t iteration_limit(const Scene& scene, double lead_in);

// The same for a formula whose views have no lead-in. It goes by the span alone.
std::uint32_t iteration_limit(const Scene& scene);

// A limit of about so many steps, as a person would choose it: with two significant digits.
std::uint32_t round_limit(double steps);

// For a view that double can resolve. One that never grows lies inside the set, and has no lead-in.
Growth growth_in_double(const Scene& scene, int power, double radius_squared);

}  // namespace juliascope
