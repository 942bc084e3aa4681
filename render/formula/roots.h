// The roots of a polynomial, in a graph that is being built. So each pixel can have its own.
#pragma once

#include "render/formula/complex_functions.h"

namespace juliascope {

// For zⁿ + a[n-1] zⁿ⁻¹ + ... + a[0]: all n roots, in an order that may change with the
// coefficients.
std::vector<Value> roots_in_graph(const std::vector<Value>& a);

}  // namespace juliascope
