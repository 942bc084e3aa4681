// The orbit of 0 under zⁿ + c, which tells all about the place c of the Mandelbrot set. It is
// worked out as far as it is asked for, with as many of c's digits as can matter by then.
#pragma once

#include <atomic>
#include <optional>
#include <vector>

#include "render/deep/big_orbit.h"

namespace juliascope {

// The digits that a point has after its decimal point.
long places_of(const DecimalPoint& point);
double log2_of_place(long places);

// A long c stands for any point that gives its digits when it is rounded up or down. Each part of
// such a point differs from c's by less than this share of a unit in the last place.
constexpr double rounding_reach = 0.999;
// That place. A short c is taken as exact, as if zeros followed it.
long rounded_place_of(const DecimalPoint& c);

class CriticalOrbit {
public:
    struct Point {
        Wide z;
        Wide slope;    // How z changes with c.
        Wide stretch;  // How it changes with the orbit's point after one step.
    };

    CriticalOrbit(int n, DecimalPoint constant, const std::atomic<bool>* cancel_flag);

    // False if the orbit is far away before that step, or cannot be followed so far. Throws
    // Cancelled.
    bool reaches(std::uint32_t step);

    // Of those that it has reached.
    [[nodiscard]] const Point& operator[](std::uint32_t step) const { return points_[step]; }
    [[nodiscard]] std::uint32_t last() const {
        return static_cast<std::uint32_t>(points_.size() - 1);
    }
    // The first with |z| above 2, from which it can never come back.
    [[nodiscard]] std::optional<std::uint32_t> escape() const;

    // Where the orbit passes close to 0, `step` steps act there like one step of wⁿ + C, with
    // w = z × zoom. These are the logarithms of |zoom| and of |C|.
    [[nodiscard]] double log_zoom(std::uint32_t step) const;
    [[nodiscard]] double log_own_c(std::uint32_t step) const;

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
