// The fractional part of an escape count, which turns colour bands into smooth gradients.
#pragma once

#include <cmath>
#include <cstdint>

#include "render/core/portable_maths.h"

namespace juliascope {

// fraction = 1 - (log₂log₂|z|² - log₂log₂R²) / log₂n, for escape radius R and degree n. These
// constants give it in 65536ths with one multiply-add.
struct FractionScale {
    FractionScale() = default;
    // For a step that raises a large |z| to the power `degree`.
    FractionScale(float radius_squared, int degree)
        : radius_squarings(portable_log2(portable_log2(radius_squared))),
          per_squaring(-65536 / portable_log2(static_cast<float>(degree))),
          unsquared(std::fma(-radius_squarings, per_squaring, 65536.0F)) {}

    float radius_squarings = 0;  // log₂log₂R².
    float per_squaring = 0;      // -65536 / log₂n.
    float unsquared = 0;         // The fraction, in 65536ths, where log₂log₂|z|² is 0.
};

// Rounds down, into the range of 16 bits. A GPU has one instruction for that.
JULIASCOPE_HD std::uint16_t clamped_to_16_bits(float x) {
#ifdef __CUDA_ARCH__
    std::uint16_t clamped = 0;
    asm("cvt.rzi.u16.f32 %0, %1;" : "=h"(clamped) : "f"(x));
    return clamped;
#else
    const auto whole = static_cast<std::int32_t>(x);
    return static_cast<std::uint16_t>(whole < 0 ? 0 : (whole > 65535 ? 65535 : whole));
#endif
}

JULIASCOPE_HD std::uint16_t in_65536ths(float fraction) {
    return clamped_to_16_bits(fraction * 65536.0F);
}

// log₂log₂|z|²: how many times 2 must be squared to reach |z|².
JULIASCOPE_HD float squarings_to(float norm) {
    return portable_log2(portable_log2(norm));
}

// An orbit's first point outside the escape circle has |z| between R and about Rⁿ. The nearer to R,
// the nearer the orbit came to lasting one more step: that gives 65535, and Rⁿ gives 0.
JULIASCOPE_HD std::uint16_t escape_fraction(float norm, FractionScale scale) {
    return clamped_to_16_bits(std::fma(squarings_to(norm), scale.per_squaring, scale.unsquared));
}

// The fraction for any formula. Without a degree, it is the share of the last step that lay inside
// the circle, interpolated in log₂log₂|z|² between the step's two ends.
JULIASCOPE_HD std::uint16_t crossing_fraction(float norm, float norm_before, FractionScale scale,
                                              bool has_degree) {
    constexpr float largest = 3e38F;
    const bool finite = norm < largest;
    const float reached = squarings_to(finite ? norm : largest);
    const float to = reached - scale.radius_squarings;
    const float from = squarings_to(norm_before > 2 ? norm_before : 2) - scale.radius_squarings;
    const float by_both = 65536 * from / (to - from > 1e-3F ? from - to : -1e-3F);
    const float by_one =
        finite ? std::fma(reached, scale.per_squaring, scale.unsquared) : from * scale.per_squaring;
    return clamped_to_16_bits(has_degree ? by_one : by_both);
}

// For an orbit that has converged: the share of its last step that brought the gap |z - prev|² down
// to `limit`. Newton's method squares the gap at each step, so the scale is log₂(-log₂ gap).
JULIASCOPE_HD std::uint16_t settling_fraction(float gap, float gap_before, float limit) {
    const auto squarings = [](float x) {
        return portable_log2(-portable_log2(x < 0.5F ? (x > 1e-36F ? x : 1e-36F) : 0.5F));
    };
    const float from = squarings(gap_before);
    const float whole = squarings(gap) - from;
    return in_65536ths((squarings(limit) - from) / (whole > 1e-3F ? whole : 1e-3F));
}

}  // namespace juliascope
