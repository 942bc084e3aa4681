#include "render/formula/exact_functions.h"

namespace juliascope {
namespace {

ExactValue times_i(ExactValue z) {
    return {-z.im, z.re};
}

Exact squared_modulus(ExactValue z) {
    const Exact first = z.re * z.re;
    return first + z.im * z.im;
}

// `value`, unless z is 0. Then it is 0.
ExactValue unless_zero(ExactValue z, ExactValue value) {
    const ExactValue zero = real_value(z.re.constant(0));
    const Exact first = applied(ExactOp::abs, z.re);
    return if_less(zero, real_value(first + applied(ExactOp::abs, z.im)), value, zero);
}

}  // namespace

void set(ExactEvaluator& evaluator, ExactValue input, const BigPoint& value) {
    mpfr_set(evaluator[input.re].get(), value.re.get(), MPFR_RNDN);
    mpfr_set(evaluator[input.im].get(), value.im.get(), MPFR_RNDN);
}

ExactValue operator*(ExactValue a, ExactValue b) {
    const std::array parts{a.re * b.re, a.im * b.im, a.re * b.im, a.im * b.re};
    return {parts[0] - parts[1], parts[2] + parts[3]};
}

ExactValue operator/(ExactValue a, ExactValue b) {
    if (b.im.is(0)) return {a.re / b.re, a.im / b.re};
    const Exact size = squared_modulus(b);
    return a * ExactValue{b.re / size, -(b.im / size)};
}

ExactValue abs(ExactValue z) {
    if (z.re.is(0) || z.im.is(0)) return real_value(applied(ExactOp::abs, z.re + z.im));
    return real_value(applied(ExactOp::sqrt, squared_modulus(z)));
}

ExactValue sign(ExactValue z) {
    return unless_zero(z, z / abs(z));
}

ExactValue floored(ExactValue z) {
    return {applied(ExactOp::floor, z.re), applied(ExactOp::floor, z.im)};
}

// NOLINTNEXTLINE(misc-no-recursion): the exponent at least halves in two calls.
ExactValue whole_power(ExactValue z, int exponent) {
    const ExactValue one = real_value(z.re.constant(1));
    if (exponent <= 0) return exponent == 0 ? one : whole_power(one / z, -exponent);
    const ExactValue half = whole_power(z, exponent / 2);
    return exponent % 2 == 0 ? half * half : half * half * z;
}

ExactValue power(ExactValue z, ExactValue exponent) {
    return unless_zero(z, exp(exponent * log(z)));
}

ExactValue exp(ExactValue z) {
    const ExactValue turn{applied(ExactOp::cos, z.im), applied(ExactOp::sin, z.im)};
    return real_value(applied(ExactOp::exp, z.re)) * turn;
}

ExactValue log(ExactValue z) {
    const Exact twice = applied(ExactOp::log, squared_modulus(z));
    return {twice / twice.constant(2), z.re.graph->make(ExactOp::angle, {z.im, z.re})};
}

// The root's larger part is L = √((|z| + |x|) / 2), with no cancellation. The smaller is y / 2L.
ExactValue sqrt(ExactValue z) {
    const Exact zero = z.re.constant(0);
    const Exact modulus = abs(z).re;
    const Exact twice_square = modulus + applied(ExactOp::abs, z.re);
    const Exact larger = applied(ExactOp::sqrt, twice_square / zero.constant(2));
    const Exact smaller = if_less(zero, larger, z.im / (larger + larger), zero);
    return {if_less(z.re, zero, applied(ExactOp::abs, smaller), larger),
            if_less(z.re, zero, if_less(z.im, zero, -larger, larger), smaller)};
}

ExactValue sin(ExactValue z) {
    return -times_i(sinh(times_i(z)));
}

ExactValue cos(ExactValue z) {
    return cosh(times_i(z));
}

ExactValue tan(ExactValue z) {
    return -times_i(tanh(times_i(z)));
}

ExactValue sinh(ExactValue z) {
    const std::array parts{applied(ExactOp::sinh, z.re), applied(ExactOp::cos, z.im),
                           applied(ExactOp::cosh, z.re), applied(ExactOp::sin, z.im)};
    return {parts[0] * parts[1], parts[2] * parts[3]};
}

ExactValue cosh(ExactValue z) {
    const std::array parts{applied(ExactOp::cosh, z.re), applied(ExactOp::cos, z.im),
                           applied(ExactOp::sinh, z.re), applied(ExactOp::sin, z.im)};
    return {parts[0] * parts[1], parts[2] * parts[3]};
}

// Far from the imaginary axis it is ±1 to every digit, where sinh and cosh would both overflow.
ExactValue tanh(ExactValue z) {
    const Exact most = z.re.constant(1e6);
    z.re = if_less(most, z.re, most, if_less(z.re, -most, -most, z.re));
    const ExactValue top = sinh(z);
    return top / cosh(z);
}

}  // namespace juliascope
