// The plane that external rays lie in, and the arithmetic that this folder shares.
//
// Outside the set, Böttcher's map φ takes zⁿ + c to plain zⁿ. The potential is log|φ| and the
// external angle is arg φ. A step multiplies both by n. A ray has one angle, and an equipotential
// one potential. On the map, φ is that of each c's own Julia set, at z = c.
#pragma once

#include <atomic>
#include <complex>
#include <numbers>
#include <optional>
#include <utility>

#include "render/deep/big_orbit.h"

namespace juliascope {

struct RayPlane {
    int power = 2;
    Plane plane = Plane::parameter;
    BigPoint c{};  // Of a Julia set.
    const std::atomic<bool>* cancel = nullptr;

    [[nodiscard]] bool is_map() const { return plane == Plane::parameter; }
    // The c with which the orbit of that point runs.
    [[nodiscard]] BigPoint c_for(const BigPoint& point) const { return is_map() ? point : c; }
};

using Point = std::complex<double>;

constexpr double full_turn = 2 * std::numbers::pi;

inline Wide wide(Point z) {
    return widened<double>({z.real(), z.imag()});
}
inline Point nearest_double(Wide z) {
    return {std::scalbn(z.digits.re, z.exponent), std::scalbn(z.digits.im, z.exponent)};
}

inline Wide operator+(Wide a, Wide b) {
    return sum(a, b);
}
inline Wide operator-(Wide a, Wide b) {
    return difference(a, b);
}
inline Wide operator*(Wide a, Wide b) {
    return product(a, b);
}
inline Wide operator*(Wide a, Point b) {
    return product(a, wide(b));
}
inline Wide operator/(Wide a, Wide b) {
    return quotient(a, b);
}

// The natural logarithm, and its inverse.
inline Point wide_log(Wide z) {
    return std::log(Point(z.digits.re, z.digits.im)) + z.exponent * std::numbers::ln2;
}
inline Wide wide_exp(Point z) {
    const double octaves = std::floor(z.real() / std::numbers::ln2);
    const Point digits = std::exp(z - octaves * std::numbers::ln2);
    return widened<double>({digits.real(), digits.imag()}, static_cast<int>(octaves));
}
inline Wide wide_exp2(double power) {
    return wide_exp(power * std::numbers::ln2);
}

// Bits that resolve a length of 2^log_size, with plenty to spare.
inline long bits_to_resolve(double log_size) {
    return 192 + std::lround(std::clamp(-log_size, 0.0, 1e7));
}

}  // namespace juliascope
