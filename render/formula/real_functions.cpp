#include "render/formula/real_functions.h"

#include <numbers>

namespace juliascope {
namespace {

// A constant as a sum of doubles, for the subtractions in which its leading digits cancel.
using LongConstant = std::array<double, 3>;
constexpr LongConstant half_pi{0x1.921fb54442d18p0, 0x1.1a62633145c07p-54, -0x1.f1976b7ed8fbcp-110};
constexpr LongConstant ln_2{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56, 0};

template <typename Value>
Value by_precision(Real x, Value in_float, Value in_double) {
    return x.builder->in_float() ? in_float : in_double;
}

double bias(Real x) {
    return by_precision(x, Format<float>::bias, Format<double>::bias);
}

// From here up, the precision holds only whole numbers.
double whole_numbers(Real x) {
    return by_precision(x, 0x1p23, 0x1p52);
}

// x·factor to the nearest whole number. The addition rounds its fraction away.
Real nearest_whole(Real x, double factor) {
    const Real large = x.constant(1.5 * whole_numbers(x));
    return fma(x, x.constant(factor), large) - large;
}

// x - n·unit, with `parts` pieces of the unit, each as long as the precision allows.
Real remainder(Real x, Real n, LongConstant unit, int parts) {
    for (int part = 0; part < parts; ++part) {
        const Real piece = x.constant(unit[0]);
        const double rest = unit[0] - piece.node().value;
        unit = rest == 0 ? LongConstant{unit[1], unit[2], 0} : LongConstant{rest + unit[1], 0, 0};
        x = fma(-n, piece, x);
    }
    return x;
}

// coefficient(0) + coefficient(1)·x + ..., by Horner's rule.
template <typename Coefficient>
Real series(Real x, int terms, Coefficient coefficient) {
    Real sum = x.constant(0);
    for (int n = terms - 1; n >= 0; --n) sum = fma(sum, x, x.constant(coefficient(n)));
    return sum;
}

// The even and odd terms of the series of exp: cosh and sinh, or with alternating signs cos and
// sin.
EvenOdd exp_series(Real x, bool alternating, int terms) {
    const Real square = alternating ? -(x * x) : x * x;
    const Real odd = series(square, terms - 1, [](int n) { return inverse_factorial(2 * n + 3); });
    return {series(square, terms, [](int n) { return inverse_factorial(2 * n); }),
            fma(x * square, odd, x)};
}

// x + x³/3 + x⁵/5 + ...: atanh, or with alternating signs atan.
Real atanh_series(Real x, bool alternating, int terms) {
    const Real square = alternating ? -(x * x) : x * x;
    return fma(x * square, series(square, terms - 1, [](int n) { return 1.0 / (2 * n + 3); }), x);
}

Real most_exponent(Real x) {
    return x.builder->most_exponent ? *x.builder->most_exponent : x.constant(bias(x));
}

Real within(Real x, Real limit) {
    return if_less(x, -limit, -limit, if_less(limit, x, limit, x));
}

// 0 or infinity beyond the exponent's range. NaN's bits differ between devices, so NaN must not
// reach power_of_two(). Here it fails the first test, and is replaced.
Real any_power_of_two(Real n) {
    const Real lowest = -most_exponent(n);
    const Real highest = most_exponent(n) + n.constant(1);
    return power_of_two(if_less(lowest, n, if_less(n, highest, n, highest), lowest));
}

// x = doublings · ln 2 + rest, so that e^x = 2^doublings · e^rest.
struct Doublings {
    explicit Doublings(Real x)
        : tame(within(x, most_exponent(x))),
          doublings(nearest_whole(tame, std::numbers::log2e)),
          rest(remainder(tame, doublings, ln_2, 2)) {}

    Real tame;
    Real doublings;
    Real rest;
};

}  // namespace

Real clamp(Real x, double limit) {
    return within(x, x.constant(limit));
}

// Adding `large` to a smaller size rounds its fraction away. A larger size has none.
Real floored(Real x) {
    const Real large = x.constant(whole_numbers(x));
    const Real size = (abs(x) + large) - large;
    const Real nearest = if_less(x, x.constant(0), -size, size);
    return if_less(abs(x), large, if_less(x, nearest, nearest - x.constant(1), nearest), x);
}

Real exponent_of(Real x) {
    return x.builder->make(Op::from_exponent, {x}) - x.constant(whole_numbers(x) + bias(x));
}

Real power_of_two(Real n) {
    return n.builder->make(Op::to_exponent, {n + n.constant(whole_numbers(n) + bias(n))});
}

Real exp(Real x) {
    const Doublings split(x);
    return series(split.rest, by_precision(x, 8, 14), inverse_factorial) *
           any_power_of_two(split.doublings);
}

// With no doublings, sinh is just its series, so it keeps its digits near 0.
EvenOdd cosh_and_sinh(Real x) {
    const Doublings split(x);
    const EvenOdd small = exp_series(split.rest, false, by_precision(x, 4, 7));
    const Real up = any_power_of_two(split.doublings - x.constant(1));
    const Real down = any_power_of_two(x.constant(-1) - split.doublings);
    return {fma(small.even, up + down, small.odd * (up - down)),
            fma(small.odd, up + down, small.even * (up - down))};
}

EvenOdd cos_and_sin(Real x) {
    // Further out, neighbouring numbers are too far apart for their sines to mean anything.
    x = if_less(abs(x), x.constant(whole_numbers(x) / 4), x, x - x);
    const Real quarters = nearest_whole(x, 2 / std::numbers::pi);
    const EvenOdd small =
        exp_series(remainder(x, quarters, half_pi, 3), true, by_precision(x, 6, 9));

    // Rotate `small` by `turn` quarters, -2 to 2. `along` and `across` are that turn's cos and sin.
    const Real turn = fma(nearest_whole(quarters, 0.25), x.constant(-4), quarters);
    const Real along = x.constant(1) - abs(turn);
    const Real across = fma(turn, along, turn);
    return {fma(small.even, along, -(small.odd * across)),
            fma(small.odd, along, small.even * across)};
}

// x = 2^n · m, with m between √½ and √2. Then log m = 2 atanh((m - 1) / (m + 1)).
Real log(Real x, Real exponent) {
    const Real n = exponent_of(x * x.constant(std::numbers::sqrt2));
    const Real m = x * power_of_two(-n);
    const Real one = x.constant(1);
    const Real half = atanh_series((m - one) / (m + one), false, by_precision(x, 5, 11));
    const Real result = fma(n + exponent, x.constant(std::numbers::ln2), half + half);
    return if_less(x.constant(0), x, result, x - x.constant(HUGE_VAL));
}

// Folds the angle into 0 to π/4, sums atan's series from the nearer of those ends, and unfolds.
Real angle(Real x, Real y) {
    const Real zero = x.constant(0);
    const auto turns = [&](double share) { return x.constant(2 * std::numbers::pi * share); };
    const Real low = if_less(abs(x), abs(y), abs(x), abs(y));
    const Real high = if_less(abs(x), abs(y), abs(y), abs(x));
    const Real middle = high * x.constant(std::numbers::sqrt2 - 1);
    const Real tangent =
        if_less(middle, low, low - high, low) / if_less(middle, low, low + high, high);

    Real result = atanh_series(if_less(zero, high, tangent, high), true, by_precision(x, 9, 21)) +
                  if_less(middle, low, turns(0.125), zero);
    result = if_less(abs(x), abs(y), turns(0.25) - result, result);
    result = if_less(x, zero, turns(0.5) - result, result);
    return if_less(y, zero, -result, result);
}

}  // namespace juliascope
