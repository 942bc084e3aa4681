// The fractional part of an escape count, which turns colour bands into smooth gradients.
#pragma once

#include <cmath>
#include <cstdint>

#include "render/core/portable_maths.h"

namespace juliascope {

struct FractionScale {
    float of_radius;  // 1 / portable_log2(R²)
    float of_degree;  // 1 / portable_log2(n), for a step that raises a large |z| to the power n.
};

JULIASCOPE_HD std::uint16_t in_65536ths(float fraction) {
    const auto scaled = static_cast<std::int32_t>(fraction * 65536.0F);
    return static_cast<std::uint16_t>(scaled < 0 ? 0 : (scaled > 65535 ? 65535 : scaled));
}

// How many times R must be squared to reach |z|. It is below 0 inside the escape circle.
JULIASCOPE_HD float squarings_to(float norm, FractionScale scale) {
    return portable_log2(portable_log2(norm) * scale.of_radius);
}

// An orbit's first point outside the escape circle has |z| between R and about Rⁿ. The nearer to R,
// the nearer the orbit came to lasting one more step: that gives 65535, and Rⁿ gives 0.
JULIASCOPE_HD std::uint16_t escape_fraction(float norm, FractionScale scale) {
    return in_65536ths(std::fma(-squarings_to(norm, scale), scale.of_degree, 1.0F));
}

// The same for any formula. If its degree does not tell how large the last step was, the two ends
// of that step do: the fraction is how much of it lay inside the circle.
JULIASCOPE_HD std::uint16_t crossing_fraction(float norm, float norm_before, FractionScale scale,
                                              bool by_degree) {
    constexpr float largest = 3e38F;
    const bool finite = norm < largest;
    const float to = squarings_to(finite ? norm : largest, scale);
    const float from = squarings_to(norm_before > 2 ? norm_before : 2, scale);
    const float by_both = from / (to - from > 1e-3F ? from - to : -1e-3F);
    const float by_one = finite ? std::fma(-to, scale.of_degree, 1.0F) : -from * scale.of_degree;
    return in_65536ths(by_degree ? by_one : by_both);
}

// For an orbit that has converged: how much of its last step it needed to bring the gap down to
// `limit`. Newton's method squares the gap at each step, so this too counts squarings.
JULIASCOPE_HD std::uint16_t settling_fraction(float gap, float gap_before, float limit) {
    const auto squarings = [](float x) {
        return portable_log2(-portable_log2(x < 0.5F ? (x > 1e-36F ? x : 1e-36F) : 0.5F));
    };
    const float from = squarings(gap_before);
    const float whole = squarings(gap) - from;
    return in_65536ths((squarings(limit) - from) / (whole > 1e-3F ? whole : 1e-3F));
}

}  // namespace juliascope
