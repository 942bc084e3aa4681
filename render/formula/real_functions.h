// The functions of a real number, built from a graph's operations. Each first brings its argument
// close to 0, and then sums enough of a Taylor series for the graph's precision.
#pragma once

#include "render/formula/graph_builder.h"

namespace juliascope {

// 1 / n!, for the coefficients of a Taylor series.
inline double inverse_factorial(int n) {
    double factorial = 1;
    for (int i = 2; i <= n; ++i) factorial *= i;
    return 1 / factorial;
}

// A function's even and odd partners, which are cheaper together.
struct EvenOdd {
    Real even;
    Real odd;
};

EvenOdd cos_and_sin(Real x);
EvenOdd cosh_and_sinh(Real x);
Real exp(Real x);

// log(x · 2^exponent), for x from 0 up.
Real log(Real x, Real exponent);

// The angle of x + iy, from -π to π.
Real angle(Real x, Real y);

// The largest whole number that is not above x.
Real floored(Real x);

// NaN stays NaN.
Real clamp(Real x, double limit);

// The whole part of log2|x|, and 2^n for a whole n within the exponent's range.
Real exponent_of(Real x);
Real power_of_two(Real n);

}  // namespace juliascope
