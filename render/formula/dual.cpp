#include "render/formula/dual.h"

namespace juliascope {
namespace {

Value one_beside(Value other) {
    return constant_in_graph_of(other, 1);
}

// The part of `rate` that lies along the direction `unit`.
Value along(Value unit, Value rate) {
    return real_value(fma(unit.re, rate.re, unit.im * rate.im));
}

}  // namespace

Dual operator-(Dual a) {
    return {-a.value, -a.rate};
}

Dual operator+(Dual a, Dual b) {
    return {a.value + b.value, a.rate + b.rate};
}

Dual operator-(Dual a, Dual b) {
    return {a.value - b.value, a.rate - b.rate};
}

Dual operator*(Dual a, Dual b) {
    return {a.value * b.value, a.rate * b.value + a.value * b.rate};
}

Dual operator/(Dual a, Dual b) {
    const Value quotient = a.value / b.value;
    return {quotient, (a.rate - quotient * b.rate) / b.value};
}

Dual whole_power(Dual z, int exponent) {
    return {whole_power(z.value, exponent),
            constant_in_graph_of(z.value, exponent) * whole_power(z.value, exponent - 1) * z.rate};
}

// An orbit may start at 0, where the power's derivative is taken to be 0.
Dual power(Dual z, Dual exponent) {
    const Value result = power(z.value, exponent.value);
    const Value zero = constant_in_graph_of(result, 0);
    const Value rate = result * (exponent.value * z.rate / z.value + exponent.rate * log(z.value));
    return {result, if_less(zero, real_value(abs(z.value.re) + abs(z.value.im)), rate, zero)};
}

Dual exp(Dual z) {
    return {exp(z.value), exp(z.value) * z.rate};
}

Dual log(Dual z) {
    return {log(z.value), z.rate / z.value};
}

Dual sqrt(Dual z) {
    const Value root = sqrt(z.value);
    return {root, z.rate / (root + root)};
}

Dual sin(Dual z) {
    return {sin(z.value), cos(z.value) * z.rate};
}

Dual cos(Dual z) {
    return {cos(z.value), -sin(z.value) * z.rate};
}

Dual tan(Dual z) {
    const Value result = tan(z.value);
    return {result, (one_beside(result) + result * result) * z.rate};
}

Dual sinh(Dual z) {
    return {sinh(z.value), cosh(z.value) * z.rate};
}

Dual cosh(Dual z) {
    return {cosh(z.value), sinh(z.value) * z.rate};
}

Dual tanh(Dual z) {
    const Value result = tanh(z.value);
    return {result, (one_beside(result) - result * result) * z.rate};
}

Dual conj(Dual z) {
    return {conj(z.value), conj(z.rate)};
}

Dual real_part(Dual z) {
    return {real_part(z.value), real_part(z.rate)};
}

Dual imaginary_part(Dual z) {
    return {imaginary_part(z.value), imaginary_part(z.rate)};
}

// At 0, where |z| has no derivative, 0 is used. So a mirrored picture is the same as a whole one.
Dual abs(Dual z) {
    if (!z.value.im.is(0)) return {abs(z.value), along(sign(z.value), z.rate)};
    // This form of a real number's sign takes a GPU the fewest instructions.
    const Real x = z.value.re;
    const Real positive = if_less(x.constant(0), x, x.constant(1), x.constant(0));
    return {abs(z.value),
            real_value(if_less(x, x.constant(0), x.constant(-1), positive) * z.rate.re)};
}

Dual sign(Dual z) {
    const Value unit = sign(z.value);
    if (z.value.im.is(0)) return {unit, constant_in_graph_of(unit, 0)};
    return {unit, (z.rate - unit * along(unit, z.rate)) / abs(z.value)};
}

Dual floored(Dual z) {
    return {floored(z.value), constant_in_graph_of(z.value, 0)};
}

Dual if_less(Dual a, Dual b, Dual then, Dual otherwise) {
    return {if_less(a.value, b.value, then.value, otherwise.value),
            if_less(a.value, b.value, then.rate, otherwise.rate)};
}

}  // namespace juliascope
