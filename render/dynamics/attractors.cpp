#include "render/dynamics/attractors.h"

#include <algorithm>
#include <complex>
#include <optional>

namespace juliascope {
namespace {

using Point = std::complex<double>;

// The point that the orbit of `seed` converges on, followed well past where a pixel would stop.
std::optional<Point> resting_place(InterpretedSteps<double>& steps, Point seed, Complex<double> c,
                                   Complex<double> k) {
    DirectOrbit<double> orbit{{seed.real(), seed.imag()}, {}, c, HUGE_VAL, HUGE_VAL, 0, 0, 0};
    while (orbit.count < 200 && orbit.gap > 1e-16 && norm(orbit.z) < 1e30) orbit.step(steps, k);
    if (orbit.gap < 1e-9 && norm(orbit.z) < 1e30) return Point(orbit.z.re, orbit.z.im);
    return std::nullopt;
}

}  // namespace

Attractors find_attractors(const Program& program, Complex<double> c, Complex<double> k) {
    constexpr int seeds = 160;
    constexpr double golden_angle = 2.39996;  // So that no two seeds lie in the same direction.
    InterpretedSteps<double> steps(program);
    std::vector<Point> found;
    for (int i = 0; i < seeds; ++i) {
        // The seeds spiral out to 100, and are densest near 1.
        const double share = 2 * (i + 0.5) / seeds - 1;
        const Point seed =
            std::polar(std::exp(share + 3.6 * share * share * share), golden_angle * i);
        const std::optional<Point> end = resting_place(steps, seed, c, k);
        const auto is_near = [&](Point known) { return std::abs(known - *end) < 4e-3; };
        if (end && std::ranges::none_of(found, is_near)) found.push_back(*end);
        if (found.size() > Attractors::most) return {};
    }

    // Angles are taken from just beside 0, so that 0 and points in line with 0 have a steady order.
    const auto angle = [](Point z) {
        return std::arg((z - Point(-0.031, 0.017)) * Point(-1, -0.2));
    };
    std::ranges::sort(found, {}, angle);
    Attractors attractors{};
    for (const Point z : found)
        attractors.points[attractors.count++] = rounded<float>({z.real(), z.imag()});
    return attractors;
}

}  // namespace juliascope
