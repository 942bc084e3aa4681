// A reference orbit as a pixel sees it; see perturbation.h.
#pragma once

#include "render/orbit/wide.h"

namespace juliascope {

// While d is far below Z, many steps together only multiply it by a factor.
template <typename T>
struct BilinearStep {
    WideOf<T> factor;
    int limit;  // It holds for offsets whose exponent is below this.
};

// Aligned, so that a GPU reads both parts at once.
template <typename T>
struct alignas(2 * sizeof(T)) OrbitPoint : Complex<T> {};

// A reference orbit, in host or device memory.
template <typename T>
struct ReferenceView {
    const OrbitPoint<T>* points;
    const WideOf<T>* wide_points;  // The same again, for those that are too near 0 for a double.
    // The skip of length n = 2, 4, 8... from a multiple of n is listed at the middle of its
    // stretch.
    const BilinearStep<T>* skips;
    // In the parameter plane each skip also adds this factor times dc, and has this limit on dc.
    const BilinearStep<T>* drifts;
    const WideOf<T>* margins;  // R² - |Z|², if the orbit grazes the escape circle. Otherwise null.
    std::uint32_t last;
    int power;  // The n of zⁿ + c.

    // Whether z = Z + d is inside the circle, even if d is far below the last digit of Z.
    // |z|² - |Z|² is the dot product of Z + z and d.
    [[nodiscard]] JULIASCOPE_HD bool inside_margin(std::uint32_t at, WideOf<T> z,
                                                   WideOf<T> d) const {
        const WideOf<T> both = sum(wide_points[at], z);
        const T gain = std::fma(both.digits.re, d.digits.re, both.digits.im * d.digits.im);
        return sum(margins[at], widened<T>({-gain, 0}, both.exponent + d.exponent)).digits.re > 0;
    }

    // The length of the longest skip from `at` that holds for `d`, or 0.
    [[nodiscard]] JULIASCOPE_HD std::uint32_t longest_skip(std::uint32_t at, WideOf<T> d) const {
        std::uint32_t length = 1;
        while ((at & length) == 0 && at + 2 * length <= last &&
               d.exponent < skips[at + length].limit)
            length *= 2;
        return length == 1 ? 0 : length;
    }

    // The same in the parameter plane.
    [[nodiscard]] JULIASCOPE_HD std::uint32_t longest_skip(std::uint32_t at, WideOf<T> d,
                                                           WideOf<T> dc) const {
        std::uint32_t length = longest_skip(at, d);
        while (length > 1 && dc.exponent >= drifts[at + length / 2].limit) length /= 2;
        return length == 1 ? 0 : length;
    }
};

}  // namespace juliascope
