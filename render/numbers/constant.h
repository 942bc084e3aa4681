// Works out the parts of an expression that have no variable, in as many digits as are asked for.
#pragma once

#include <optional>

#include "render/numbers/big_float.h"
#include "render/numbers/expression.h"

namespace juliascope {

struct Constant {
    BigFloat re{0.0};
    BigFloat im{0.0};

    Constant operator+(const Constant& other) const { return {re + other.re, im + other.im}; }
    Constant operator-(const Constant& other) const { return {re - other.re, im - other.im}; }
    Constant operator*(const Constant& other) const;
    Constant operator/(const Constant& other) const;

    // With 0 for a part that is no more than a rounding error, as the real part of exp(i·pi/2) is.
    [[nodiscard]] Constant tidied() const;
    [[nodiscard]] bool is_zero() const { return re.is_zero() && im.is_zero(); }
    // If it is a whole number no larger than `most`.
    [[nodiscard]] std::optional<int> whole(int most) const;
};

// A value for each node, or none if it has a variable. They are good to `places` decimal places.
// Throws InputError for one that is undefined, above 1e100, or too small for those places.
using Constants = std::vector<std::optional<Constant>>;
Constants constants_of(const Expression& expression, long places);

// Far more than double holds, so that what cancels in a formula's constants really is 0.
constexpr long formula_places = 1000;

}  // namespace juliascope
