// The fractional part of an escape count, which turns colour bands into smooth gradients.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>

#include "render/core/host_device.h"

namespace juliascope {

// log2(x) for x > 0, within 2e-5. Libraries' logarithms differ in their last bits; this one is the
// same on every back end. A float's exponent is the whole part, and a polynomial gives the rest.
JULIASCOPE_HD float portable_log2(float x) {
    std::int32_t bits = 0;
    std::memcpy(&bits, &x, sizeof bits);
    const auto exponent = static_cast<float>((bits >> 23) - 127);
    const float t = static_cast<float>(bits & 0x7fffff) * 0x1p-23F;
    const float bend =
        std::fma(std::fma(std::fma(-0.04424374F, t, 0.14701877F), t, -0.26653628F), t, 0.44183587F);
    return exponent + std::fma(t * (1.0F - t), bend, t);
}

struct FractionScale {
    float of_radius;  // 1 / portable_log2(R²)
    float of_degree;  // 1 / portable_log2(n), for a step that raises a large |z| to the power n.
};

// An orbit's first point outside the escape circle has |z| between R and about Rⁿ. The nearer to R,
// the nearer the orbit came to lasting one more step: that gives 65535, and Rⁿ gives 0.
JULIASCOPE_HD std::uint16_t escape_fraction(float norm, FractionScale scale) {
    const float fraction =
        std::fma(-portable_log2(portable_log2(norm) * scale.of_radius), scale.of_degree, 1.0F);
    const auto scaled = static_cast<std::int32_t>(fraction * 65536.0F);
    return static_cast<std::uint16_t>(scaled < 0 ? 0 : (scaled > 65535 ? 65535 : scaled));
}

}  // namespace juliascope
