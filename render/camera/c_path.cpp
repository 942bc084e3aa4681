#include "render/camera/c_path.h"

#include <algorithm>
#include <complex>
#include <numbers>

#include "render/numbers/big_point.h"

namespace juliascope {
namespace {

using Point = std::complex<double>;

constexpr double turn = 2 * std::numbers::pi;

DecimalPoint decimal(Point z) {
    return {BigFloat(z.real()).to_place(-15), BigFloat(z.imag()).to_place(-15)};
}

// The values of c whose fixed point is neither attracting nor repelling.
Point cardioid(double angle) {
    const Point multiplier = std::polar(1.0, angle);
    return multiplier / 2.0 - multiplier * multiplier / 4.0;
}

double cardioid_angle_near(Point c) {
    constexpr int tries = 2048;
    double best = 0;
    for (int i = 1; i < tries; ++i) {
        if (std::norm(cardioid(turn * i / tries) - c) < std::norm(cardioid(best) - c))
            best = turn * i / tries;
    }
    return best;
}

}  // namespace

DecimalPoint point_between(const DecimalPoint& from, const DecimalPoint& to, double t) {
    if (t <= 0 || t >= 1) return t <= 0 ? from : to;
    const auto part = [&](const Decimal& a, const Decimal& b) {
        const long digits = static_cast<long>(
            std::min(std::max(a.digit_count(), b.digit_count()) + 15, Decimal::max_digits - 10));
        const BigFloat start(a, BigFloat::bits_for(digits));
        return a == b ? a
                      : (start + (BigFloat(b, BigFloat::bits_for(digits)) - start) * BigFloat(t))
                            .to_decimal(digits);
    };
    return {part(from.re, to.re), part(from.im, to.im)};
}

double rough_distance(const DecimalPoint& from, const DecimalPoint& to) {
    return std::hypot(to.re.to_double() - from.re.to_double(),
                      to.im.to_double() - from.im.to_double());
}

DecimalPoint CPath::at(const DecimalPoint& start, double t) const {
    switch (shape) {
        case Shape::line: return point_between(start, point, t);
        case Shape::circle:
            return decimal(nearest_double(point) + (nearest_double(start) - nearest_double(point)) *
                                                       std::polar(1.0, turn * t));
        case Shape::cardioid: break;
    }
    return decimal(cardioid(cardioid_angle_near(nearest_double(start)) + turn * t));
}

}  // namespace juliascope
