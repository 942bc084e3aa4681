#include "render/formula/complex_functions.h"

#include "render/formula/real_functions.h"

namespace juliascope {
namespace {

Value times(Value z, Real factor) {
    return {z.re * factor, z.im * factor};
}

Value times_i(Value z) {
    return {-z.im, z.re};
}

// z as `digits`, which are near 1 in size, times 2^exponent. Squaring z itself could overflow.
struct Scaled {
    explicit Scaled(Value z)
        : exponent(exponent_of(abs(z.re) + abs(z.im))),
          factor(power_of_two(-exponent)),
          digits(times(z, factor)) {}

    Real exponent;
    Real factor;
    Value digits;
};

bool is_plainly_positive(Value z) {
    return z.re.builder->uses_signs && z.im.is(0) && is_never_negative(z.re);
}

// With c added, this is the step of escape.h.
Value square(Value z) {
    return {fma(z.re, z.re, -(z.im * z.im)), (z.re + z.re) * z.im};
}

// x (x² - 3y²) + iy (3x² - y²) takes two operations fewer than z²·z does.
Value cube(Value z) {
    const Real three = z.re.constant(3);
    const Real xx = z.re * z.re;
    const Real yy = z.im * z.im;
    return {z.re * fma(-yy, three, xx), z.im * fma(xx, three, -yy)};
}

Value reciprocal(Value z) {
    if (z.im.is(0)) return real_value(z.re.constant(1) / z.re);
    const Scaled scaled(z);
    return times({scaled.digits.re, -scaled.digits.im},
                 scaled.factor / squared_modulus(scaled.digits));
}

}  // namespace

Value operator-(Value a) {
    return {-a.re, -a.im};
}

Value operator+(Value a, Value b) {
    return {fused_sum(a.re, b.re), fused_sum(a.im, b.im)};
}

Value operator-(Value a, Value b) {
    return a + -b;
}

Value operator*(Value a, Value b) {
    if (a.re == b.re && a.im == b.im) return square(a);
    return {fma(a.re, b.re, -(a.im * b.im)), fma(a.re, b.im, a.im * b.re)};
}

Value operator/(Value a, Value b) {
    return a * reciprocal(b);
}

Real squared_modulus(Value z) {
    return fma(z.re, z.re, z.im * z.im);
}

Real modulus(Value z) {
    if (z.re.is(0) || z.im.is(0)) return abs(z.re + z.im);
    const Scaled scaled(z);
    return sqrt(squared_modulus(scaled.digits)) / scaled.factor;
}

Value sign(Value z) {
    const Real zero = z.re.constant(0);
    const Real one = z.re.constant(1);
    if (z.im.is(0)) return real_value(if_less(zero, z.re, one, if_less(z.re, zero, -one, z.re)));
    const Value digits = Scaled(z).digits;
    const Real size = squared_modulus(digits);
    return times(digits, if_less(zero, size, one / sqrt(size), size));
}

Value octave_of(Value z, Value way) {
    const Real exponent = exponent_of(abs(z.re) + abs(z.im) + z.re.constant(1));
    return real_value(power_of_two(way.re.is(1) ? exponent : -exponent));
}

Value floored(Value z) {
    return {floored(z.re), floored(z.im)};
}

// NOLINTNEXTLINE(misc-no-recursion): the exponent at least halves in two calls.
Value whole_power(Value z, int exponent) {
    if (exponent < 0) return whole_power(reciprocal(z), -exponent);
    if (exponent == 0) return real_value(z.re.constant(1));
    if (exponent == 1) return z;
    if (exponent % 2 == 0) return square(whole_power(z, exponent / 2));
    if (exponent % 3 == 0) return cube(whole_power(z, exponent / 3));
    return whole_power(z, exponent - 1) * z;
}

// z^w = exp(w log z). 0 to any power is taken to be 0, so that an orbit can start there.
Value power(Value z, Value exponent) {
    const Real size = abs(z.re) + abs(z.im);
    const Real zero = size.constant(0);
    const Value result = exp(exponent * log(z));
    if (size.builder->uses_signs && result.im.is(0))
        return real_value(abs(if_less(zero, size, result.re, size)));
    return {if_less(zero, size, result.re, size), if_less(zero, size, result.im, size)};
}

Value exp(Value z) {
    const EvenOdd turn = cos_and_sin(z.im);
    return times({turn.even, turn.odd}, exp(z.re));
}

Value log(Value z) {
    if (is_plainly_positive(z)) return real_value(log(z.re, z.im));
    const Scaled scaled(z);
    const Real twice = log(squared_modulus(scaled.digits), scaled.exponent + scaled.exponent);
    return {twice * twice.constant(0.5), angle(scaled.digits.re, scaled.digits.im)};
}

// The root's larger part is L = √((|z| + |x|) / 2), with no cancellation. The smaller is y / 2L.
Value sqrt(Value z) {
    if (is_plainly_positive(z)) return real_value(sqrt(z.re));
    const Real zero = z.re.constant(0);
    const Real larger = sqrt((modulus(z) + abs(z.re)) * zero.constant(0.5));
    const Real smaller = if_less(zero, larger, z.im / (larger + larger), larger);
    return {if_less(z.re, zero, abs(smaller), larger),
            if_less(z.re, zero, if_less(z.im, zero, -larger, larger), smaller)};
}

Value sin(Value z) {
    const EvenOdd x = cos_and_sin(z.re);
    const EvenOdd y = cosh_and_sinh(z.im);
    return {x.odd * y.even, x.even * y.odd};
}

Value cos(Value z) {
    const EvenOdd x = cos_and_sin(z.re);
    const EvenOdd y = cosh_and_sinh(z.im);
    return {x.even * y.even, -(x.odd * y.odd)};
}

// Far from the real axis tan z is ±i to every digit, where sin and cos would both overflow.
Value tan(Value z) {
    const EvenOdd x = cos_and_sin(z.re);
    const EvenOdd y = cosh_and_sinh(clamp(z.im, 40));
    return times({x.odd * x.even, y.odd * y.even},
                 z.re.constant(1) / squared_modulus({x.even, y.odd}));
}

Value sinh(Value z) {
    return -times_i(sin(times_i(z)));
}

Value cosh(Value z) {
    return cos(times_i(z));
}

Value tanh(Value z) {
    return -times_i(tan(times_i(z)));
}

}  // namespace juliascope
