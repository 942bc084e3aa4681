#include "render/formula/gate.h"

#include <complex>
#include <numbers>

#include "render/formula/growth.h"

namespace juliascope {
namespace {

// Of the cycle that Newton's method finds from `z`. Beside a gate the method at first only halves
// its distance in each round.
std::complex<double> multiplier_near(std::complex<double> z, int power, std::complex<double> c,
                                     int period) {
    std::complex<double> multiplier;
    for (int round = 0; round < 64; ++round) {
        std::complex<double> end = z;
        multiplier = 1;
        for (int i = 0; i < period; ++i) {
            const std::complex<double> raised = std::pow(end, power - 1);
            multiplier *= static_cast<double>(power) * raised;
            end = raised * end + c;
        }
        z -= (end - z) / (multiplier - 1.0);
    }
    return multiplier;
}

}  // namespace

double steps_through_gate(int power, Complex<double> c) {
    constexpr int approach_steps = 1 << 14;
    constexpr int longest_lap = 256;
    Complex<double> z{};
    for (int count = 0; count < approach_steps; ++count) {
        z = power_step(z, c, power);
        if (!(norm(z) < 16)) return 0;
    }

    const Complex<double> start = z;
    int period = 1;
    double gap = HUGE_VAL;
    for (int lap = 1; lap <= longest_lap; ++lap) {
        z = power_step(z, c, power);
        const double distance = std::hypot(z.re - start.re, z.im - start.im);
        if (distance < gap) std::tie(gap, period) = std::pair(distance, lap);
    }
    if (gap < 1e-13 || gap > 4.0 * period / approach_steps) return 0;

    // From a real start, Newton's method would never leave the real axis.
    const std::complex<double> multiplier =
        multiplier_near({start.re, start.im + 0.25 / approach_steps}, power, {c.re, c.im}, period);
    const double from_one = std::abs(multiplier - 1.0);
    return 1 - std::abs(multiplier) < from_one / 2 ? 2 * std::numbers::pi * period / from_one : 0;
}

}  // namespace juliascope
