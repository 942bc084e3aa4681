// The sizes of the offset d at which a perturbed orbit changes stage, in each type of number.
#pragma once

#include <cstdint>
#include <limits>

#include "render/orbit/float_pair.h"

namespace juliascope {

template <typename T>
constexpr RoughOf<T> infinite = std::numeric_limits<RoughOf<T>>::infinity();

// The direct stage takes this many steps between two tests for the trapping disc. The number is
// prime, so that the test falls on every point of a cycle in turn.
constexpr std::int32_t steps_a_round = 61;

// A reference orbit's point with an exponent below this is tiny: far smaller than any narrow d.
constexpr int tiny_exponent = -96;

// An offset turns wide again this many octaves below where it turned narrow, so that it does not
// change at every step.
constexpr int stage_gap = 5;

// The CPU's vectors may read ReferenceView::wide_below this far past the orbit's last point.
constexpr std::uint32_t most_steps_past_the_end = 16;

// No orbit escapes within this many steps after a skip, so a texture sees all of its points.
constexpr std::uint32_t steps_after_a_skip = 12;

template <typename T>
struct OffsetLimits {
    // An offset turns narrow at this exponent. Near Z = 0 a step squares d, so d² must fit a T.
    static constexpr int narrow_exponent = -55;
    // The same if the reference orbit grazes the escape circle, where d must not be rounded away in
    // Z + d.
    static constexpr int grazing_narrow_exponent = -20;

    // Above this exponent or |d|² an offset is wide again, as after the last step of a high power.
    static constexpr int huge_exponent = 100;
    static constexpr double huge_norm = 1e60;

    // The direct stage rounds c to a T. For an orbit that crawls past a nearly parabolic point,
    // that shifts a count n by about n³ / 10^17, so the stage is limited to this many steps.
    static constexpr std::uint32_t most_direct_steps = 68 * steps_a_round;
};

template <>
struct OffsetLimits<float> {
    static constexpr int narrow_exponent = -55;
    static constexpr int grazing_narrow_exponent = -8;
    static constexpr int huge_exponent = 62;
    static constexpr float huge_norm = 1e36F;
    static constexpr std::uint32_t most_direct_steps = 9 * steps_a_round;  // The shift is n³/10^8.
};

template <>
struct OffsetLimits<FloatPair> : OffsetLimits<float> {
    static constexpr int grazing_narrow_exponent = -14;
    static constexpr std::uint32_t most_direct_steps = 17 * steps_a_round;
};

}  // namespace juliascope
