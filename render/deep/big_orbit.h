// z -> zⁿ + c in MPFR, with as many digits as each step is given.
#pragma once

#include <utility>

#include "render/numbers/big_wide.h"
#include "render/scene/scene.h"

namespace juliascope {

Wide wide(const BigPoint& z);

// R² - |z|² as a real number. R is the escape radius, or in the dynamic plane |c| if that is
// larger. c must be rounded as z is, so that z = c lies exactly on a circle of the radius |c|.
Wide margin_of(const BigPoint& z, const BigPoint& c, double escape_radius, Plane plane);

class BigOrbit {
public:
    BigOrbit(int power, const DecimalPoint& c, const DecimalPoint& start, long max_bits);
    BigOrbit(int power, BigPoint c, BigPoint start)
        : power_(power), c_(std::move(c)), z_(std::move(start)) {}

    // One step, rounded to `bits`. For z² + c it allocates nothing, since that would be slow.
    void step(long bits);

    [[nodiscard]] Wide point() const { return wide(z_); }
    [[nodiscard]] const BigPoint& exact_point() const { return z_; }
    [[nodiscard]] Wide margin(double escape_radius, Plane plane) const;

private:
    void square(long bits);
    void multiply(const BigPoint& w, long bits);

    int power_;
    BigPoint c_;
    BigPoint z_;
    // Scratch numbers for step().
    BigFloat sum_{0.0};
    BigFloat difference_{0.0};
    BigFloat product_{0.0};
};

}  // namespace juliascope
