// A complex value together with its rate of change. Arithmetic on these follows the rules of
// calculus, so translating a formula with them gives its derivative too.
#pragma once

#include "render/formula/complex_functions.h"

namespace juliascope {

struct Dual {
    Value value;
    Value rate;
};

inline Value constant_in_graph_of(Value other, double re, double im = 0) {
    return {other.re.constant(re), other.re.constant(im)};
}

inline Value parameter_in_graph_of(Value other, double re, double im) {
    return {other.re.builder->parameter(re), other.re.builder->parameter(im)};
}

// A value that does not change.
inline Dual steady(Value value) {
    return {value, constant_in_graph_of(value, 0)};
}

Dual operator-(Dual a);
Dual operator+(Dual a, Dual b);
Dual operator-(Dual a, Dual b);
Dual operator*(Dual a, Dual b);
Dual operator/(Dual a, Dual b);

Dual whole_power(Dual z, int exponent);
Dual power(Dual z, Dual exponent);
Dual exp(Dual z);
Dual log(Dual z);
Dual sqrt(Dual z);
Dual sin(Dual z);
Dual cos(Dual z);
Dual tan(Dual z);
Dual sinh(Dual z);
Dual cosh(Dual z);
Dual tanh(Dual z);

// These have no complex derivative. The rate is still right for the one direction that it is in.
Dual conj(Dual z);
Dual real_part(Dual z);
Dual imaginary_part(Dual z);
Dual abs(Dual z);
Dual sign(Dual z);
Dual floored(Dual z);

inline Dual octave_of(const Dual& z, const Dual& way) {
    return steady(octave_of(z.value, way.value));
}

Dual if_less(Dual a, Dual b, Dual then, Dual otherwise);

}  // namespace juliascope
