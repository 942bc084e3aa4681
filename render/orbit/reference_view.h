// A reference orbit Z₀, Z₁, Z₂... as a pixel reads it; see perturbation.h.
#pragma once

#include "render/orbit/float_pair.h"
#include "render/orbit/skip.h"

namespace juliascope {

// Aligned, so that a GPU reads both parts at once.
template <typename T>
struct alignas(2 * sizeof(T)) OrbitPoint : Complex<T> {};

// The number of the skip that takes no step. A lane takes it when no other skip holds.
constexpr std::uint32_t no_skip = 0;

// The arrays lie in host or device memory.
template <typename T>
struct ReferenceView {
    // Z is points[i] × 2^exponents[i]. The exponent is 0 unless Z is below 2^tiny_exponent, where
    // the narrow stage cannot tell it from 0. So that stage reads only `points`.
    const OrbitPoint<T>* points;
    const std::int32_t* exponents;
    // At each point, an offset with an exponent below this belongs in the wide stage: it can skip
    // from there, or it is too small for a T.
    const std::int16_t* wide_below;
    // The skips from the point i have the numbers from skips_end[i + 1] up to skips_end[i], which
    // is left out. Each is longer than the one before, and has limits no higher.
    const std::uint32_t* skips_end;
    const SkipLimits* skip_limits;
    const SkipOf<T>* skips;
    // R² - |Z|², if the orbit grazes the escape circle, that is, passes within rounding of it.
    // Otherwise null.
    const WideOf<T>* margins;
    std::uint32_t last;   // The index of the last point.
    int power;            // The n of zⁿ + c.
    int narrow_exponent;  // From this exponent up, an offset that does not skip turns narrow.

    template <typename R = T>
    [[nodiscard]] JULIASCOPE_HD WideOf<R> wide_point(CountOf<R> at) const {
        return widened<R>(entry_at(points, at), entry_at(exponents, at));
    }

    // Whether z = Z + d is inside the circle, even if d is far below the last digit of Z.
    // |z|² - |Z|² is the dot product of Z + z and d.
    template <typename R>
    [[nodiscard]] JULIASCOPE_HD MaskOf<R> inside_margin(CountOf<R> at, WideOf<R> z,
                                                        WideOf<R> d) const {
        const WideOf<R> both = sum(wide_point<R>(at), z);
        const R gain = fma(both.digits.re, d.digits.re, both.digits.im * d.digits.im);
        const WideOf<R> loss = widened<R>({-gain, T{0}}, both.exponent + d.exponent);
        return sum<R>(entry_at(margins, at), loss).digits.re > T{0};
    }

    // The number of the longest skip from the point `at` that holds for these exponents of d and
    // dc, or no_skip. It is found by bisection.
    [[nodiscard]] JULIASCOPE_HD std::uint32_t longest_skip(std::uint32_t at, int d_exponent,
                                                           int dc_exponent) const {
        const auto holds = [&](std::uint32_t number) {
            return (d_exponent < skip_limits[number].offset) &
                   (dc_exponent < skip_limits[number].dc);
        };
        std::uint32_t found = skips_end[at + 1];
        std::uint32_t left = skips_end[at] - found;
        if (left == 0 || !holds(found)) return no_skip;
        for (; left > 1; left -= left / 2) found += holds(found + left / 2) ? left / 2 : 0;
        return found;
    }

    // The next shorter skip from the same point, or no_skip.
    [[nodiscard]] JULIASCOPE_HD std::uint32_t shorter_skip(std::uint32_t at,
                                                           std::uint32_t number) const {
        return number == skips_end[at + 1] ? no_skip : number - 1;
    }
};

}  // namespace juliascope
