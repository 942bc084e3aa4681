// A shortcut for the inside of the set, where each pixel would otherwise cost max_iter steps.
//
// All the orbits inside head for the same attracting cycle, if there is one, and the orbit of 0
// finds it. A trap is a disc around one point of that cycle which the cycle provably maps into
// itself, rounding errors included. An orbit that enters it can never escape.
#pragma once

#include <cstdint>
#include <optional>

#include "render/core/frame.h"

namespace juliascope {

struct Cycle {
    Complex<double> point;  // The cycle's point nearest to 0.
    int period;
};

// The attracting cycle of z² + c, if the orbit of 0 shows one within about `steps` steps.
std::optional<Cycle> find_attracting_cycle(Complex<double> c, std::uint32_t steps);

// A trap for orbits iterated in the precision T, or one that does not exist() if none is proved.
template <typename T>
TrappingDisc<T> find_trap(Complex<T> c, T escape_radius_squared, std::uint32_t max_iter);

}  // namespace juliascope
