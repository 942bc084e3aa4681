// Newton's method in two real variables, for a c at which an orbit of any formula repeats.
#pragma once

#include "render/find/free_orbit.h"
#include "render/find/newton.h"

namespace juliascope {

// A c, and how the orbit of one start repeats there. At a nucleus, the period is the number of
// steps to the start's critical point or to a twin of it.
struct FormulaLandmark {
    FreeStart start;
    BigPoint c;
    Repetition repetition;
    long places = 0;  // The decimal places that set c apart from its neighbours, and some spare.
};

// The landmark that `guess` leads to, to at least `places` decimal places, without going further
// than 2^log_reach. It has been checked by iterating it, and its period and preperiod are the
// true ones, which may be less than the guess's. Throws Cancelled.
std::optional<FormulaLandmark> landmark_from(const FormulaMap& map, const FormulaLandmark& guess,
                                             double log_reach, long places = 0);

// The decimal places for a search within 2^log_radius. A small copy there can be as small as the
// square of that radius.
long places_to_search(double log_radius);

}  // namespace juliascope
