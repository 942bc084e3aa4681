// Newton's method in MPFR, for a c whose orbit of 0 repeats in a given way.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>

#include "render/numbers/big_point.h"

namespace juliascope {

// z at step preperiod + period equals z at step preperiod, and neither number could be smaller.
// With a preperiod of 0, c is the centre of a component. From 2 up it is a Misiurewicz point.
struct Repetition {
    std::uint32_t preperiod = 0;
    std::uint32_t period = 1;

    bool operator==(const Repetition&) const = default;
};

struct Root {
    BigPoint c;
    long places;  // The decimal places that set c apart from its neighbours, and some spare.
};

struct NewtonStart {
    BigPoint c;
    // No step is longer than 2^log_stride. Inside the set, steps would leap far past the root.
    double log_stride = 0;
    long places = 0;  // The root gets this many decimal places, or Root::places if more.
};

// Gives nothing if the method does not converge. Throws Cancelled.
std::optional<Root> newton_root(int power, Repetition repetition, const NewtonStart& start,
                                const std::atomic<bool>* cancel);

}  // namespace juliascope
