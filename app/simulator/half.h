// Half precision, by way of double. A double holds the product of two halves exactly, and any sum
// with a third closely enough, so an operation in double and one rounding give CUDA's own result.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace juliascope::simulator {

constexpr double largest_half = 65504;

// These functions have no branches, so that loops over them are vectorised. A half's bits, moved 42
// places up, are those of a double that is 2^1008 times smaller.
inline double from_half(std::uint64_t half) {
    constexpr std::uint64_t exponent_bits = 0x7ffULL << 52;
    const std::uint64_t bits = ((half & 0x7fff) << 42) | ((half & 0x8000) << 48);
    const std::uint64_t not_finite = (half & 0x7c00) == 0x7c00 ? exponent_bits : 0;
    return std::bit_cast<double>(bits | not_finite) * 0x1p1008;
}

// Adding a far larger number makes the CPU round away the bits that a half does not have, in
// whichever rounding mode is set. The last two products make infinity of what is too large.
inline double rounded_to_half(double value) {
    const auto exponent =
        static_cast<std::int64_t>((std::bit_cast<std::uint64_t>(value) >> 52) & 0x7ff);
    const std::int64_t kept =
        std::min<std::int64_t>(std::max<std::int64_t>(exponent, 1023 - 14), 1023 + 16);
    const double larger = std::copysign(std::bit_cast<double>((kept + 42) << 52), value);
    return std::copysign((value + larger) - larger, value) * 0x1p1008 * 0x1p-1008;
}

inline std::uint16_t to_half(double value) {
    const auto bits = std::bit_cast<std::uint64_t>(rounded_to_half(value) * 0x1p-1008);
    return static_cast<std::uint16_t>(((bits >> 42) & 0x7fff) | ((bits >> 48) & 0x8000));
}

}  // namespace juliascope::simulator
