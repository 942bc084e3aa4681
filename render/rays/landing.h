// Where a ray lands on the map: on a parabolic parameter if its angle is periodic, and otherwise on
// a Misiurewicz point.
#pragma once

#include "render/find/newton.h"
#include "render/rays/parabolic.h"
#include "render/rays/ray_walk.h"

namespace juliascope {

struct Landing {
    int power;
    BigPoint c;
    long places;      // The decimal places that set c apart from its neighbours, and some spare.
    std::size_t lap;  // The one at which the ray was seen to close in on c.
    std::optional<Parabolic> parabolic{};
    Repetition repetition{};  // Of a Misiurewicz point.

    // Throws Cancelled.
    [[nodiscard]] BigPoint to_places(long wanted, const std::atomic<bool>* cancel) const;
    // Such as "the root of a bulb of period 3".
    [[nodiscard]] std::string name() const;

    // How the ray closes in. With d = c(lap) − c, each lap adds nearly the same amount to log d for
    // the order 0, to 1/d for the order 1, and to 1/√d for the order 2.
    [[nodiscard]] int order() const { return !parabolic ? 0 : parabolic->petals > 1 ? 1 : 2; }
};

// Nothing if the walk's limit comes first. Throws Cancelled.
std::optional<Landing> landing_of(RayWalk& walk);

// Throws InputError, NotFound or Cancelled.
Landing landing_of(int power, const ExternalAngle& angle, const std::atomic<bool>* cancel);

}  // namespace juliascope
