// MinGW's own fma() and fmaf() round twice, so their results differ from the GPU's. The linker puts
// these in their place. They serve code that is not compiled for the CPU's instruction.
#include <mpfr.h>

#include <limits>

namespace {

template <typename T>
[[gnu::target("fma")]] T by_instruction(T a, T b, T c) {
    if constexpr (sizeof(T) == sizeof(float)) return __builtin_fmaf(a, b, c);
    return static_cast<T>(__builtin_fma(a, b, c));
}

// The sum is made with so many bits that it is exact, and is then rounded once.
template <typename T>
T by_long_numbers(T a, T b, T c) {
    using Limits = std::numeric_limits<T>;
    constexpr int exact_bits = 2 * (Limits::max_exponent - Limits::min_exponent + Limits::digits);
    MPFR_DECL_INIT(product, 2L * Limits::digits);
    MPFR_DECL_INIT(sum, exact_bits);
    mpfr_set_d(product, a, MPFR_RNDN);
    mpfr_mul_d(product, product, b, MPFR_RNDN);
    mpfr_add_d(sum, product, c, MPFR_RNDN);
    if constexpr (sizeof(T) == sizeof(float)) return mpfr_get_flt(sum, MPFR_RNDN);
    return static_cast<T>(mpfr_get_d(sum, MPFR_RNDN));
}

template <typename T>
T fused(T a, T b, T c) {
    return __builtin_cpu_supports("fma") ? by_instruction(a, b, c) : by_long_numbers(a, b, c);
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the linker's names.
extern "C" double __wrap_fma(double a, double b, double c) {
    return fused(a, b, c);
}

extern "C" float __wrap_fmaf(float a, float b, float c) {
    return fused(a, b, c);
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
