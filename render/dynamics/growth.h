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

// A step of zⁿ + c in double. For n > 2 it need not round as the devices do.
Complex<double> power_step(Complex<double> z, Complex<double> c, int power);

// What following a whole view has shown.
struct ViewGrowth {
    double lead_in = 0;
    ColourOrigin steady_origin;
    bool settles = false;     // The whole view is drawn in by an attracting cycle.
    std::uint32_t steps = 0;  // Any iteration limit above this gives the same ViewGrowth.
};

class Growth {
public:
    // An orbit whose steps have shrunk offsets by this much has found an attracting cycle.
    static constexpr double log_settled = -32;

    // In the parameter plane the view is a disc of values of c, and its first step is from z = c.
    Growth(int power, double log_radius, Plane plane)
        : power_(power),
          log_c_radius_(plane == Plane::parameter ? log_radius : -HUGE_VAL),
          log_radius_(log_radius),
          least_log_radius_(log_radius),
          steady_(log_small - log_radius) {}

    // `log_distance` is log₂|Z|, where Z is the centre's orbit before the step.
    void step(double log_distance);

    // A step only multiplies the radius by n|Z|ⁿ⁻¹ while |Z| is `clear_bits` above the radius, and
    // the radius stays in the range that coasting() gives. coast() takes many such steps at once.
    static constexpr double clear_bits = 30;
    struct Coasting {
        double least_log_radius;
        double most_log_radius;
    };
    [[nodiscard]] Coasting coasting() const;
    // The steps multiply the radius by 2^log_factor. What they add for dc acts like 2^log_shift ×
    // dc, added before the first of them.
    void coast(std::uint32_t steps, double log_factor, double log_shift = -HUGE_VAL);

    [[nodiscard]] double log_radius() const { return log_radius_; }
    // The least log_radius() so far. A step near 0 can make the view smaller than it began.
    [[nodiscard]] double least_log_radius() const { return least_log_radius_; }
    // log_radius() when the view first comes close to 0, or 0 if its radius has reached 1 by then.
    [[nodiscard]] double log_radius_at_zero() const { return log_radius_at_zero_; }
    [[nodiscard]] bool grown() const { return grown_; }
    // Whether all of a view in the parameter plane has been drawn in by a cycle.
    [[nodiscard]] bool settled() const {
        return log_c_radius_ > -HUGE_VAL && log_derivative_ < log_settled;
    }
    // In steps. The last few count only in part, so the lead-in changes smoothly with the view.
    [[nodiscard]] double lead_in() const { return lead_in_; }

    [[nodiscard]] ColourOrigin steady_origin() const { return steady_.origin(); }

    // A copy, but with the steady_origin() and the log_radius_at_zero() of `later`.
    [[nodiscard]] Growth with_origin_and_zero_of(const Growth& later) const;

private:
    static constexpr double log_small = -2;

    int power_;
    double log_c_radius_;        // What each step adds to the radius, since c varies.
    double log_derivative_ = 0;  // The product of all the steps' factors on the radius.
    double log_radius_;
    double least_log_radius_;
    SteadyOrigin steady_;
    double log_radius_at_zero_ = 0;
    double zoom_exponent_ = 1;  // d log(radius) / d log(span). A step through 0 multiplies it by n.
    double lead_in_ = 0;
    bool grown_ = false;
};

// The scene's iteration limit, plus a multiple of the lead-in if the scene has `auto_iter`.
std::uint32_t iteration_limit(const Scene& scene, double lead_in);

// The same for any formula but zⁿ + c: `auto_iter` adds steps for each halving of the span.
std::uint32_t iteration_limit(const Scene& scene);

// `steps` as a limit that a person would choose: rounded to two significant digits.
std::uint32_t round_limit(double steps);

// Follows a view that double can resolve. A view that never grows is inside the set: no lead-in.
Growth growth_in_double(const Scene& scene, int power, double radius_squared);

}  // namespace juliascope
