// Recognises zⁿ + c however it is spelt, by multiplying the formula out.
#pragma once

#include "render/formula/translate.h"

namespace juliascope {

constexpr int max_power = 64;

// n, from 2 to max_power, or 0 for any other formula.
int power_plus_c(const Typed& step);

}  // namespace juliascope
