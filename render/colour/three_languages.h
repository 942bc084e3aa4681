// Lets C++ and CUDA compile the colour code that they share with GLSL, by supplying what GLSL has
// built in. shaders/three_languages.glsl does the reverse.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "render/core/portable_maths.h"

namespace juliascope::shading {

using uint = std::uint32_t;

JULIASCOPE_HD int min(int a, int b) {
    return a < b ? a : b;
}

JULIASCOPE_HD int max(int a, int b) {
    return a > b ? a : b;
}

JULIASCOPE_HD uint min(uint a, uint b) {
    return a < b ? a : b;
}

JULIASCOPE_HD uint max(uint a, uint b) {
    return a > b ? a : b;
}

// Not max(a, -a): CUDA 13.0 compiles max(max(a, -a), max(b, -b)) wrongly for sm_90.
JULIASCOPE_HD int abs(int a) {
    return std::abs(a);
}

JULIASCOPE_HD float abs(float a) {
    return std::abs(a);
}

// NaN gives `low`. A GPU has one instruction for each half of this, and the CPU's vectors have one
// for each choice below.
JULIASCOPE_HD float clamp(float value, float low, float high) {
#ifdef __CUDA_ARCH__
    return fminf(fmaxf(value, low), high);
#else
    return lesser(greater(value, low), high);
#endif
}

JULIASCOPE_HD float sqrt(float a) {
    return std::sqrt(a);
}

JULIASCOPE_HD float fma(float a, float b, float c) {
    return std::fma(a, b, c);
}

// NOLINTNEXTLINE(readability-identifier-naming): GLSL's own name.
JULIASCOPE_HD int floatBitsToInt(float value) {
    return bits_of(value);
}

// Points to the tables of tables.h. Each entry is one word, since loads are most of the work.
struct Tables {
    const std::uint64_t* phases;   // `from` in the low half, and `rise` in the high.
    const std::uint64_t* palette;  // Red, green and blue from the lowest bit up.
};

constexpr int palette_bits = 21;  // For each of red, green and blue: more than any file holds.
constexpr int palette_white = (1 << palette_bits) - 1;

constexpr double whole_turn = 65536;  // Of the palette, as a phase.

inline int phase_of_turns(double turns) {
    return static_cast<int>(std::llround((turns - std::floor(turns)) * whole_turn));
}

}  // namespace juliascope::shading
