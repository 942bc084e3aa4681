// Works out the parts of an expression that have no variable, in as many digits as are asked for.
#pragma once

#include <optional>

#include "render/numbers/big_point.h"
#include "render/numbers/expression.h"
#include "render/numbers/letter_values.h"

namespace juliascope {

// `value` with 0 for a part that is no more than a rounding error, as the real part of exp(i·pi/2)
// is.
BigPoint tidied(const BigPoint& value);
// `value` as an int, if it is a whole number between -most and most.
std::optional<int> whole_number(const BigPoint& value, int most);

// A value for each node, or none if it has a variable. They are good to `places` decimal places.
// Throws InputError for one that is undefined, above 1e100, or too small for those places.
using Constants = std::vector<std::optional<BigPoint>>;
Constants constants_of(const Expression& expression, long places,
                       const LetterValues& parameters = {});

// The value of one operation. `earlier` has those of its operands.
BigPoint constant_value(const Expression::Node& node, const Constants& earlier);

// Far more than double holds, so that what cancels in a formula's constants really is 0.
constexpr long formula_places = 1000;

}  // namespace juliascope
