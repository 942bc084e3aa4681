// Lets the maths of an orbit be written once, for one pixel or for a SIMD vector of pixels.
//
// A function that is a template over a real type R takes float, double, or the Simd<T> of
// render/cpu/simd_number-inl.h. Each pixel of a vector is a lane. Comparing two vectors gives a
// mask, with one truth value for each lane, where comparing two scalars gives a bool. Lanes cannot
// branch apart, so such a function chooses with select() and assign_if(), and it asks any() before
// costly work that few lanes need. For one pixel, those three are an ordinary `?:` and `if`.
#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

#include "render/core/escape.h"
#include "render/core/portable_maths.h"

namespace juliascope {

// The position and the bias of the exponent in the bits of a float or a double.
template <typename T>
struct BitLayout {
    static constexpr bool is_float = sizeof(T) == sizeof(float);
    using Word = std::conditional_t<is_float, std::uint32_t, std::uint64_t>;
    static constexpr int shift = is_float ? 23 : 52;
    static constexpr int bias = is_float ? 127 : 1023;
};

// The types and the bit operations that go with a scalar T. Simd<T> has members of the same names.
template <typename T>
struct OneLane {
    using Scalar = T;
    using Int = int;
    using Count = std::uint32_t;
    using Mask = bool;

    // 2^exponent, or 0 if that is too small for a T. It must not be too large.
    JULIASCOPE_HD static T power_of_two(int exponent) {
        const auto bits = static_cast<typename Bits::Word>(greater(exponent + Bits::bias, 0))
                          << Bits::shift;
        T power = 0;
        std::memcpy(&power, &bits, sizeof power);
        return power;
    }

    // The binary exponent of the larger of |a| and |b|. For 0 it is minus the bias.
    JULIASCOPE_HD static int larger_exponent(T a, T b) {
        return greater(exponent_bits(a), exponent_bits(b)) - Bits::bias;
    }

private:
    using Bits = BitLayout<T>;

    JULIASCOPE_HD static int exponent_bits(T x) {
        typename Bits::Word bits = 0;
        std::memcpy(&bits, &x, sizeof bits);
        return static_cast<int>(bits >> Bits::shift & (2 * Bits::bias + 1));
    }
};

struct FloatPair;  // A scalar too; see float_pair.h.

template <typename R>
using LanesOf =
    std::conditional_t<std::is_class_v<R> && !std::is_same_v<R, FloatPair>, R, OneLane<R>>;

template <typename R>
using ScalarOf = typename LanesOf<R>::Scalar;
template <typename R>
using IntOf = typename LanesOf<R>::Int;
template <typename R>
using CountOf = typename LanesOf<R>::Count;
template <typename R>
using MaskOf = typename LanesOf<R>::Mask;

template <typename Mask, typename Value>
JULIASCOPE_HD Value select(Mask condition, Value if_so, Value if_not) {
    return condition ? if_so : if_not;
}

// A struct is chosen part by part. With `?:` on the whole, GCC would send it through memory.
template <typename Mask, typename R>
JULIASCOPE_HD Complex<R> select(Mask mask, Complex<R> if_so, Complex<R> if_not) {
    return {select(mask, if_so.re, if_not.re), select(mask, if_so.im, if_not.im)};
}

template <typename Mask, typename Value>
JULIASCOPE_HD void assign_if(Mask condition, Value& target, std::common_type_t<Value> value) {
    target = select(condition, value, target);
}

JULIASCOPE_HD bool any(bool condition) {
    return condition;
}

// a < b, for counts. A vector's integers are signed, so it has an overload that ignores the sign.
JULIASCOPE_HD bool is_below(std::uint32_t a, std::uint32_t b) {
    return a < b;
}

// Each lane's own entry of a table. Vectors have overloads in render/cpu/simd_gather-inl.h.
template <typename Entry>
JULIASCOPE_HD const Entry& entry_at(const Entry* table, std::uint32_t index) {
    return table[index];
}

// Calls a function of scalars for each lane.
template <typename Function>
JULIASCOPE_HD std::uint32_t for_each_lane(std::uint32_t a, int b, int c, Function function) {
    return function(a, b, c);
}

// The same number in every lane.
template <typename R>
JULIASCOPE_HD Complex<R> broadcast(Complex<ScalarOf<R>> z) {
    return {z.re, z.im};
}

}  // namespace juliascope
