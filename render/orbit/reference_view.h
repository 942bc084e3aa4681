// A reference orbit Z₀, Z₁, Z₂... as a pixel reads it; see perturbation.h.
#pragma once

#include "render/orbit/wide.h"

namespace juliascope {

// Bilinear approximation: while an offset d is far smaller than Z, many steps together take it to
// A·d + B·dc, where dc is the pixel's offset in c. So an orbit can skip those steps. This holds one
// of the two factors.
template <typename T>
struct BilinearStep {
    WideOf<T> factor;
    int limit;  // The approximation holds while the exponent of d, or of dc, is below this.
};

// Aligned, so that a GPU reads both parts at once.
template <typename T>
struct alignas(2 * sizeof(T)) OrbitPoint : Complex<T> {};

// The arrays lie in host or device memory.
template <typename T>
struct ReferenceView {
    const OrbitPoint<T>* points;
    const WideOf<T>* wide_points;  // The points as wide numbers, for any too near 0 for a T.
    // The factors A. A skip has a length n = 2, 4, 8... and starts at a multiple of n. Its entry is
    // at its start plus n/2, which no other skip has.
    const BilinearStep<T>* skips;
    const BilinearStep<T>* dc_skips;  // The factors B, in the same order. Only where c varies.
    // R² - |Z|², if the orbit grazes the escape circle, that is, passes within rounding of it.
    // Otherwise null.
    const WideOf<T>* margins;
    std::uint32_t last;  // The index of the last point.
    int power;           // The n of zⁿ + c.

    // Whether z = Z + d is inside the circle, even if d is far below the last digit of Z.
    // |z|² - |Z|² is the dot product of Z + z and d.
    template <typename R>
    [[nodiscard]] JULIASCOPE_HD MaskOf<R> inside_margin(std::uint32_t at, WideOf<R> z,
                                                        WideOf<R> d) const {
        const WideOf<R> both = sum(broadcast<R>(wide_points[at]), z);
        const R gain = fma(both.digits.re, d.digits.re, both.digits.im * d.digits.im);
        const WideOf<R> loss = widened<R>({-gain, T{0}}, both.exponent + d.exponent);
        return sum(broadcast<R>(margins[at]), loss).digits.re > T{0};
    }

    // The length of the longest skip from the point `at` that holds for `d`, or 0.
    [[nodiscard]] JULIASCOPE_HD std::uint32_t longest_skip(std::uint32_t at, WideOf<T> d) const {
        // The lowest set bit of `at` is the length of the longest skip that can start there.
        const std::uint32_t room = at == 0 ? last : lesser(at & (0 - at), last - at);
        const BilinearStep<T>* from_here = skips + at;
        std::uint32_t length = 1;
        while (2 * length <= room && d.exponent < from_here[length].limit) length *= 2;
        return length == 1 ? 0 : length;
    }

    // The same where c varies.
    [[nodiscard]] JULIASCOPE_HD std::uint32_t longest_skip(std::uint32_t at, WideOf<T> d,
                                                           WideOf<T> dc) const {
        std::uint32_t length = longest_skip(at, d);
        while (length > 1 && dc.exponent >= dc_skips[at + length / 2].limit) length /= 2;
        return length == 1 ? 0 : length;
    }
};

}  // namespace juliascope
