// What kind of Julia set a value of c gives. The orbit of 0 decides: if that escapes, the set is
// dust.
#pragma once

#include <string>

#include "render/numbers/decimal.h"

namespace juliascope {

// A short sentence, such as "Connected, with an attracting cycle of period 3".
std::string describe_connectedness(const DecimalPoint& c);

}  // namespace juliascope
