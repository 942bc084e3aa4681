// Just outside a cusp or a neck of the Mandelbrot set, a cycle with a multiplier near 1 has split
// into points that repel very weakly. Orbits crawl through the gate between them, and look trapped
// until they are through. For z² + c with c = 1/4 + ε, that takes π/√ε steps.
#include "render/dynamics/dynamics.h"

#include <numbers>

namespace juliascope {
namespace {

// The multiplier of the cycle that Newton's method finds from `z`. Beside a gate the method at
// first only halves its distance in each round, and at a shut gate it ends by jumping about in
// rounding noise. So the best round counts, and not the last.
Dynamics::Point multiplier_near(Dynamics& map, Dynamics::Point z, int period) {
    constexpr double nudge = 1e-5;
    const auto after_lap = [&](Dynamics::Point start) {
        map.put(start, start);
        return map.step(period);
    };
    Dynamics::Point best = 0;
    double least_miss = HUGE_VAL;
    for (int round = 0; round < 64; ++round) {
        const Dynamics::Point miss = after_lap(z) - z;
        const Dynamics::Point multiplier =
            (after_lap(z + nudge) - after_lap(z - nudge)) / (2 * nudge);
        if (std::abs(miss) < least_miss) {
            least_miss = std::abs(miss);
            best = multiplier;
        }
        z -= miss / (multiplier - 1.0);
    }
    return best;
}

}  // namespace

double steps_through_gate(Dynamics orbit) {
    constexpr int approach_steps = 1 << 14;
    constexpr int longest_lap = 256;
    const Dynamics::Point start = orbit.step(approach_steps);

    // Only even laps are tried, since two steps of a formula with conj have a complex derivative.
    int period = 0;
    double gap = HUGE_VAL;
    for (int lap = 2; lap <= longest_lap; lap += 2) {
        if (const double distance = std::abs(orbit.step(2) - start); distance < gap) {
            gap = distance;
            period = lap;
        }
    }
    // After n laps towards a gate, a lap moves an orbit by less than about 1/n.
    const bool crawls = gap > 1e-13 && gap < 4.0 * period / approach_steps;
    if (!crawls) return 0;

    // From a real start, Newton's method would never leave the real axis.
    const Dynamics::Point aside(0, 0.25 / approach_steps);
    const Dynamics::Point multiplier = multiplier_near(orbit, start + aside, period);
    const double from_one = std::abs(multiplier - 1.0);
    const bool attracts = 1 - std::abs(multiplier) >= from_one / 2;
    // A lap turns the orbit about the cycle by |multiplier - 1| radians. After 2π it is through.
    return attracts ? 0 : 2 * std::numbers::pi * period / from_one;
}

}  // namespace juliascope
