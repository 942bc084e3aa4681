// The rays that a user means by a place: one that was clicked, or the c on the map.
#pragma once

#include <string>

#include "render/find/newton.h"
#include "render/numbers/external_angle.h"
#include "render/rays/ray_plane.h"

namespace juliascope {

struct RaysAtPlace {
    ExternalAngles angles;
    std::string point;  // Such as "a point of period 3".
};

// Those of the simplest point within 2^log_reach of the place on which any rays land. Inside a
// component of the map, they are those of its root. Throws NotFound or Cancelled.
RaysAtPlace rays_at_place(int power, Plane plane, const DecimalPoint& c, const DecimalPoint& place,
                          double log_reach, const std::atomic<bool>* cancel);

// For the line under the map: "Rays 1/7 and 2/7" if c is a centre, a root or a Misiurewicz point,
// and their fractions are short enough to read. Otherwise nothing. `landmark` is what describe_c()
// found for c. Throws Cancelled.
std::string rays_of_c_text(int power, const DecimalPoint& c,
                           const std::optional<Repetition>& landmark,
                           const std::atomic<bool>* cancel);

// "1/7, 2/7 and 4/7".
std::string angles_in_words(const ExternalAngles& angles);

}  // namespace juliascope
