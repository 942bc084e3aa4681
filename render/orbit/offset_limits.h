// The sizes at which a deep orbit changes its kind of number, for offsets in double and in float.
#pragma once

#include <cstdint>
#include <limits>

namespace juliascope {

template <typename T>
constexpr T infinite = std::numeric_limits<T>::infinity();

// The direct stage takes so many steps in a round, and then looks for the trapping disc. It is a
// prime, so that this happens at every point of a cycle in turn.
constexpr std::int32_t steps_a_round = 61;

template <typename T>
struct OffsetLimits {
    // An offset turns narrow at this exponent, and wide again below this |d|². The gap between the
    // two keeps it from changing at every step. A pass by 0 squares d, so d² must fit a T.
    static constexpr int narrow_exponent = -80;
    static constexpr double wide_norm = 0x1p-170;

    // The same beside an orbit that grazes the escape circle, where Z + d must show d.
    static constexpr int grazing_narrow_exponent = -20;
    static constexpr double grazing_wide_norm = 0x1p-50;

    // A high power makes an orbit's last offset wide again.
    static constexpr int huge_exponent = 100;
    static constexpr double huge_norm = 1e60;

    // The direct stage rounds c. In the narrowest gates that shifts a count n by about n³ / 10^17,
    // which is nothing up to here.
    static constexpr std::uint32_t most_direct_steps = 68 * steps_a_round;

    // An offset may skip until it is this many bits larger than a double's may.
    static constexpr int skip_slack = 0;
};

template <>
struct OffsetLimits<float> {
    static constexpr int narrow_exponent = -55;
    static constexpr float wide_norm = 0x1p-120F;
    static constexpr int grazing_narrow_exponent = -8;
    static constexpr float grazing_wide_norm = 0x1p-26F;
    static constexpr int huge_exponent = 62;
    static constexpr float huge_norm = 1e36F;
    static constexpr std::uint32_t most_direct_steps =
        9 * steps_a_round;  // Here the shift is n³ / 10^8.
    static constexpr int skip_slack = 25;
};

}  // namespace juliascope
