// Makes a frame of a zoom from the two plates around it. A plate is a painted picture that is a
// little larger than a frame, and has 2×2 texels to a pixel. See render/strip/zoom_strip.h.
#pragma once

#include "render/colour/paint_params.h"

namespace juliascope {

// A plate lies this many texels right of and below its frame. If the pixels of that one frame fell
// exactly on texels, it would be grainier than its neighbours.
constexpr float plate_shift = 0.21F;

// A plate as one frame sees it.
struct PlateView {
    // Texel (x, y) is pixel (x / 2, y / 2) of the picture number x % 2 + 2 (y % 2). Those four
    // pictures lie one under another, and each is `width` by `height`.
    const shading::LinearRgba* texels;
    int width;
    int height;
    Complex<float> pixel;  // The step in texels to the frame's next pixel on the right; y is down.
    float share;           // Of the frame's light.

    // The first of the three texels that a filter touches along one axis, and their weights.
    struct Taps {
        int first;
        float weights[3];  // NOLINT(*-avoid-c-arrays): a GPU cannot call std::array's code.
    };

    // A quadratic B-spline, which blurs by the same amount wherever it falls between the texels.
    JULIASCOPE_HD static Taps taps(float offset, int pixels) {
        const float place = static_cast<float>(pixels) + offset - plate_shift;
        const int middle = lesser(greater(static_cast<int>(place), 1), 2 * pixels - 2);
        const float t = lesser(greater(place - static_cast<float>(middle), 0.0F), 1.0F);
        const float before = 0.5F * (1 - t) * (1 - t);
        const float after = 0.5F * t * t;
        return {middle - 1, {before, 1 - before - after, after}};
    }

    // Across and down, for the pixel that lies `place` from the frame's centre.
    [[nodiscard]] JULIASCOPE_HD Taps taps_across(Complex<float> place) const {
        return taps(product(place, pixel).re, width);
    }
    [[nodiscard]] JULIASCOPE_HD Taps taps_down(Complex<float> place) const {
        return taps(product(place, pixel).im, height);
    }

    // Calls add(weight, texel) for each texel around a pixel, in the order that defines its sum.
    template <typename Add>
    JULIASCOPE_HD void each_texel(const Taps& across, const Taps& down, Add add) const {
        JULIASCOPE_UNROLL
        for (int j = 0; j < 3; ++j) {
            const int y = down.first + j;
            const shading::LinearRgba* row = texels + ((y & 1) * 2 * height + (y >> 1)) * width;
            JULIASCOPE_UNROLL
            for (int i = 0; i < 3; ++i) {
                const int x = across.first + i;
                add(share * down.weights[j] * across.weights[i],
                    row[(x & 1) * height * width + (x >> 1)]);
            }
        }
    }

    JULIASCOPE_HD void add_to(shading::LinearRgba& sum, Complex<float> place) const {
        each_texel(taps_across(place), taps_down(place),
                   [&](float weight, shading::LinearRgba texel) {
                       sum = {{std::fma(weight, texel.rgb.r, sum.rgb.r),
                               std::fma(weight, texel.rgb.g, sum.rgb.g),
                               std::fma(weight, texel.rgb.b, sum.rgb.b)},
                              std::fma(weight, texel.opacity, sum.opacity)};
                   });
    }
};

struct PlateBlend {
    int width;
    int height;
    PlateView earlier;
    PlateView later;
    PaintParams target;  // Only says where the colours go, and how they are rounded.

    [[nodiscard]] JULIASCOPE_HD Complex<float> place_of(int column, int row) const {
        return {static_cast<float>(2 * column + 1 - width) / 2,
                static_cast<float>(2 * row + 1 - height) / 2};
    }

    JULIASCOPE_HD void operator()(int column, int row) const {
        const Complex<float> place = place_of(column, row);
        shading::LinearRgba sum{};
        earlier.add_to(sum, place);
        if (later.share > 0) later.add_to(sum, place);
        target.store(column, row, sum);
    }
};

}  // namespace juliascope
