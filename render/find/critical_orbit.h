// The critical orbit, which is the orbit of 0 under zⁿ + c. It tells what kind of place c is in the
// Mandelbrot set. Steps are computed on demand, with as many of c's digits as can matter by then.
#pragma once

#include <atomic>
#include <optional>
#include <vector>

#include "render/deep/big_orbit.h"

namespace juliascope {

// The digits that a point has after its decimal point.
long places_of(const DecimalPoint& point);
// log₂(10^-places).
double log2_of_place(long places);

// A long c stands for any point that gives its digits when it is rounded up or down. Each part of
// such a point differs from c's by less than this share of a unit in the last place.
constexpr double rounding_reach = 0.999;
// The decimal place at which c is taken to be rounded. A short c is exact, as if zeros followed it.
long rounded_place_of(const DecimalPoint& c);

// How far an orbit is followed. A c with more places lies deeper in the set's edge, where orbits
// need more steps.
std::uint32_t most_steps_for(long places);

class CriticalOrbit {
public:
    struct Point {
        Wide z;
        Wide dz_dc;   // The derivative of z with respect to c.
        Wide dz_dz1;  // The derivative of z with respect to z₁, the point after one step.
    };

    CriticalOrbit(int n, DecimalPoint constant, const std::atomic<bool>* cancel_flag);

    // Extends the orbit to `step`. False if it escapes far before that, or runs out of steps or
    // digits. Throws Cancelled.
    bool reaches(std::uint32_t step);

    // Only for steps up to last().
    [[nodiscard]] const Point& operator[](std::uint32_t step) const { return points_[step]; }
    [[nodiscard]] std::uint32_t last() const {
        return static_cast<std::uint32_t>(points_.size() - 1);
    }
    // The first step so far with |z| above 2, from where an orbit never comes back.
    [[nodiscard]] std::optional<std::uint32_t> escape() const;

    // Renormalisation: if the orbit is close to 0 at `step`, then near 0 that many steps act like
    // one step of wⁿ + C, with w = z × zoom. These give log₂|zoom| and log₂|C|.
    [[nodiscard]] double log_zoom(std::uint32_t step) const;
    [[nodiscard]] double log_renormalised_c(std::uint32_t step) const;

    const int power;
    const DecimalPoint c;
    const std::atomic<bool>* const cancel;

private:
    void start(long bits);

    long most_bits_;
    std::uint32_t most_steps_;
    long bits_ = 0;
    std::optional<BigOrbit> orbit_;
    std::vector<Point> points_;
};

}  // namespace juliascope
