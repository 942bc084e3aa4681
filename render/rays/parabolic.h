// Parabolic parameters of zⁿ + c: those with a cycle whose multiplier is a root of unity. They are
// the roots and the cusps of the map's components, where the rays of periodic angles land.
#pragma once

#include <optional>
#include <vector>

#include "render/dynamics/creeping.h"
#include "render/rays/ray_plane.h"

namespace juliascope {

struct Parabolic {
    int power;
    BigPoint c;
    BigPoint z;          // A point of the cycle.
    std::size_t period;  // The cycle's.
    std::size_t turns;   // The multiplier is exp(2πi × turns / petals).
    std::size_t petals;

    [[nodiscard]] std::size_t ray_period() const { return period * petals; }
};

// Candidates near `c` with that ray period, where the orbit of 0 creeps at about its lap `lap`.
// They have as many bits as `c`, and may be far from it. All of these functions throw Cancelled.
std::vector<Parabolic> parabolics_near(int power, const BigPoint& c, std::size_t ray_period,
                                       std::size_t lap, const std::atomic<bool>* cancel);

// The same parameter with more bits.
Parabolic refined(const Parabolic& rough, long bits, const std::atomic<bool>* cancel);

// The parabolic parameter that gives `c` when it is rounded. For any other c this is quick.
std::optional<Parabolic> as_parabolic(int power, const DecimalPoint& c,
                                      const std::atomic<bool>* cancel);

// The point of the cycle that is nearest to `z`.
BigPoint cycle_point_near(const Parabolic& parabolic, const BigPoint& z);

// The centre of the component whose period is the ray period, and on whose edge the parameter lies.
std::optional<BigPoint> centre_beside(const Parabolic& parabolic, const std::atomic<bool>* cancel);

}  // namespace juliascope
