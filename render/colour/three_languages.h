// Lets C++ and CUDA compile colouring.h, by supplying what GLSL has built in. shaders/colour.frag
// does the same for GLSL.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>

#include "render/core/host_device.h"

namespace juliascope::shading {

using uint = std::uint32_t;

JULIASCOPE_HD int min(int a, int b) {
    return a < b ? a : b;
}

JULIASCOPE_HD int max(int a, int b) {
    return a > b ? a : b;
}

JULIASCOPE_HD int abs(int a) {
    return max(a, -a);
}

JULIASCOPE_HD float sqrt(float a) {
    return std::sqrt(a);
}

// NOLINTNEXTLINE(readability-identifier-naming): GLSL's own name.
JULIASCOPE_HD int floatBitsToInt(float value) {
    int bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    return bits;
}

// Where the tables of tables.h lie. A compiler can vectorise the reading of plain columns.
struct Tables {
    const uint* phase_from;
    const uint* phase_rise;
    const float* red;
    const float* green;
    const float* blue;
};

}  // namespace juliascope::shading
