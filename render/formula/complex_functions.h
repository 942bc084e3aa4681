// Complex arithmetic and functions, in a graph that is being built.
#pragma once

#include "render/core/escape.h"
#include "render/formula/graph_builder.h"

namespace juliascope {

using Value = Complex<Real>;

inline Value real_value(Real x) {
    return {x, x.constant(0)};
}

Value operator-(Value a);
Value operator+(Value a, Value b);
Value operator-(Value a, Value b);
Value operator*(Value a, Value b);
Value operator/(Value a, Value b);

Real squared_modulus(Value z);
Real modulus(Value z);
Value sign(Value z);
Value floored(Value z);  // Of each part.

// A power of two near |z|, but at least 1; or, unless `way` is the constant 1, its reciprocal.
Value octave_of(Value z, Value way);

Value whole_power(Value z, int exponent);
Value power(Value z, Value exponent);

inline Value conj(Value z) {
    return {z.re, -z.im};
}

inline Value real_part(Value z) {
    return real_value(z.re);
}

inline Value imaginary_part(Value z) {
    return real_value(z.im);
}

inline Value abs(Value z) {
    return real_value(modulus(z));
}

// Compares the real parts.
inline Value if_less(Value a, Value b, Value then, Value otherwise) {
    return {if_less(a.re, b.re, then.re, otherwise.re), if_less(a.re, b.re, then.im, otherwise.im)};
}

// log and sqrt have their cuts along the negative real axis, which belongs to the side above.
Value exp(Value z);
Value log(Value z);
Value sqrt(Value z);

Value sin(Value z);
Value cos(Value z);
Value tan(Value z);
Value sinh(Value z);
Value cosh(Value z);
Value tanh(Value z);

}  // namespace juliascope
