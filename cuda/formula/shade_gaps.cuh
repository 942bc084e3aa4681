// The gaps that kernels.cu leaves for a typed colouring's graphs. shade_ptx.cpp fills them. Most
// take an array of values, of which the graph's outputs replace the first.
#pragma once

#include "render/orbit/reduce.h"

namespace juliascope {

constexpr int gap_values = 26;
static_assert(gap_values == fold_input::all);

// NOLINTBEGIN(bugprone-macro-parentheses,misc-unused-parameters): the linter cannot read asm.
#define JULIASCOPE_FOUR(R, v, i) "+" R(v[i]), "+" R(v[i + 1]), "+" R(v[i + 2]), "+" R(v[i + 3])
#define JULIASCOPE_GRAPH_GAP(name, R, v)                                                   \
    asm("// graph " name                                                                   \
        " %0 %1 %2 %3 %4 %5 %6 %7 %8 %9 %10 %11 %12 %13 %14 %15 %16 %17 %18"               \
        " %19 %20 %21 %22 %23 %24 %25"                                                     \
        : JULIASCOPE_FOUR(R, v, 0), JULIASCOPE_FOUR(R, v, 4), JULIASCOPE_FOUR(R, v, 8),    \
          JULIASCOPE_FOUR(R, v, 12), JULIASCOPE_FOUR(R, v, 16), JULIASCOPE_FOUR(R, v, 20), \
          "+" R(v[24]), "+" R(v[25]))

// Adds fold() and close() to a loop's `steps`.
template <typename Steps>
struct WithFoldGaps : Steps {
    using Steps::Steps;

    __device__ static void fold(float* values) { JULIASCOPE_GRAPH_GAP("step", "f", values); }
    __device__ static void close(float* values) { JULIASCOPE_GRAPH_GAP("start", "f", values); }
};

__device__ __forceinline__ void fill_shades(float* values) {
    JULIASCOPE_GRAPH_GAP("step", "f", values);
}

__device__ __forceinline__ void fill_shades(double* values) {
    JULIASCOPE_GRAPH_GAP("step", "d", values);
}

// The next constant of a painting's shape; see paint_shape.h.
__device__ __forceinline__ int next_of_shape() {
    int value = 0;
    asm volatile("// shape %0" : "=r"(value));
    return value;
}
// NOLINTEND(bugprone-macro-parentheses,misc-unused-parameters)

}  // namespace juliascope
