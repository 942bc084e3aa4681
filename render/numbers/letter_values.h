// The values of a formula's letters, such as the a and b of z^3 + a z + b.
#pragma once

#include <map>

#include "render/numbers/decimal.h"

namespace juliascope {

// Each letter is in lower case.
using LetterValues = std::map<char, DecimalPoint>;

}  // namespace juliascope
