// The functions that are written in terms of others, as cot is 1/tan. The parser puts a function's
// definition in its place, so nothing after the parser needs to know of it.
#pragma once

#include <cstddef>

#include "render/numbers/expression.h"

namespace juliascope {

// A node of an expression that is being built.
struct Subexpression {
    Expression* whole = nullptr;
    std::size_t index = 0;
    std::size_t position = 0;  // In the text, for the nodes that are made from this one.
};

// Adds the nodes of a function of `z`, and returns the last. They may use `z` more than once.
using Definition = Subexpression (*)(Subexpression z);

namespace derived {

Subexpression sqr(Subexpression z);
Subexpression arg(Subexpression z);
Subexpression ceil(Subexpression z);
Subexpression fract(Subexpression z);  // z - floor(z). Only a shade has it.

Subexpression cot(Subexpression z);
Subexpression sec(Subexpression z);
Subexpression csc(Subexpression z);
Subexpression coth(Subexpression z);
Subexpression sech(Subexpression z);
Subexpression csch(Subexpression z);

// These have the cuts of C and Python. A cut on the real axis belongs to the side above, and one on
// the imaginary axis to the side on the right.
Subexpression asin(Subexpression z);
Subexpression acos(Subexpression z);
Subexpression atan(Subexpression z);
Subexpression asinh(Subexpression z);
Subexpression acosh(Subexpression z);
Subexpression atanh(Subexpression z);

}  // namespace derived
}  // namespace juliascope
