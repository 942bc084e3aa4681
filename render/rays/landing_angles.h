// From a point to the angles of the rays that land on it. Points around it that escape have angles
// that begin with the same digits, which gives guesses. Each guess is then checked by following its
// ray inwards. All of these throw NotFound or Cancelled.
#pragma once

#include "render/find/newton.h"
#include "render/numbers/external_angle.h"
#include "render/rays/parabolic.h"

namespace juliascope {

// For a centre, the rays at its component's root. In ascending order, as all the lists here.
ExternalAngles angles_of_landmark(int power, const DecimalPoint& c, Repetition repetition,
                                  const std::atomic<bool>* cancel);

// The rays that land on that parameter of the map. In its Julia set they land on its cycle.
ExternalAngles angles_of_parabolic(const Parabolic& parabolic, const std::atomic<bool>* cancel);

// The rays of a Julia set at a point that the preperiod takes onto a repelling cycle. The point
// must be right in all its bits.
ExternalAngles angles_of_point(const RayPlane& plane, const BigPoint& point, Repetition repetition);

// The rays at a point that so many steps take to where the `later` ones land. A critical point on
// the way multiplies their number by n.
ExternalAngles angles_pulled_back(const RayPlane& plane, const BigPoint& point, std::size_t steps,
                                  const ExternalAngles& later);

// The angle that many steps later.
ExternalAngle stepped(const ExternalAngle& angle, int power, std::size_t steps);

}  // namespace juliascope
