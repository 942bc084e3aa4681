// A quick sign that zⁿ + c is parabolic, or very nearly so. render/rays/parabolic.h makes sure.
#pragma once

#include <optional>

#include "render/numbers/decimal.h"

namespace juliascope {

// A Julia set is known as parabolic if the rays at its cycle have at most this period. On the main
// cardioid, that is the q of the angle p/q.
constexpr std::size_t max_parabolic_period = 32;

constexpr std::size_t creeping_steps = 1 << 14;

// That period, if after creeping_steps the orbit of 0 nears a cycle as slowly as it does a
// parabolic one: by less than about 1/k in lap k, but by more than rounding.
std::optional<std::size_t> creeping_period(int power, const DecimalPoint& c);

}  // namespace juliascope
