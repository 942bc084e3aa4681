// Paints a row of pixels on the CPU, with the same result as paint_params.h.
#include <hwy/highway.h>

#include <algorithm>
#include <cstring>

#include "render/cpu/simd_layers-inl.h"

HWY_BEFORE_NAMESPACE();
namespace juliascope::HWY_NAMESPACE {

// Paints pixels that all have neighbours on the same sides. In the second half of a mirrored
// picture their samples lie backwards in memory, and the colours stay so until they are stored.
HWY_FLATTEN inline void paint_run(const PaintParams& params, const shading::StackParams& stack,
                                  int column, int row, int pixels) {
    const shading::PerSide steps = params.steps_at(column, row);
    const int side = params.side;
    const int length = pixels * side;
    const bool turned = params.rightwards < 0;
    const int lowest = params.index(column, row) - (turned ? length - 1 : 0);
    const int lowest_column = turned ? column + pixels - 1 : column;
    const auto no_shift = [](std::ptrdiff_t /*i*/) { return 0; };
    const auto rounding = [x = lowest_column + params.beyond.left, y = row + params.beyond.up,
                           way = params.rightwards, dithers = params.dithers](std::ptrdiff_t i) {
        return rounding_at(x + way * static_cast<int>(i), y, dithers);
    };

    alignas(64) Run<std::uint32_t> encoded;
    if (side == 1 && !params.stacked) {
        colour_samples(params, lowest, length, steps, no_shift,
                       [&](std::ptrdiff_t i, shading::Colour colour) {
                           encoded[i] = encode(colour, rounding(i));
                       });
    } else {
        ColourRun columns;  // The sums down each column of samples.
        params.stacked ? LayeredRun(params, lowest, length, steps).paint(stack, columns)
                       : columns.clear(length);
        for (int y = params.stacked ? 1 : 0; y < side; ++y) {
            const int first = lowest + y * params.downwards;
            if (params.stacked) {
                ColourRun more;
                LayeredRun(params, first, length, steps).paint(stack, more);
                each_up_to(length,
                           [&](std::ptrdiff_t i) { columns.set(i, columns.at(i) + more.at(i)); });
            } else {
                colour_samples(params, first, length, steps, no_shift,
                               [&](std::ptrdiff_t i, shading::Colour colour) {
                                   columns.add(i, linear_of(colour));
                               });
            }
        }
        ColourRun across;
        if (side > 1) across.clear(pixels);
        for (int x = 0; x < side && side > 1; ++x) {
            const int first = turned ? side - 1 - x : x;
            for (int i = 0; i < pixels; ++i) across.add(i, columns.at(first + i * side).rgb);
            for (int i = 0; i < pixels && params.stacked; ++i)
                across.opacity[i] += columns.opacity[first + i * side];
        }
        const ColourRun& sums = side > 1 ? across : columns;

        if (params.out_step > 4) {
            for (int i = 0; i < pixels; ++i)
                params.store(lowest_column + i * params.rightwards, row, sums.at(i));
            return;
        }
        const float share = params.sample_share();
        if (params.stacked) {
            each_up_to(pixels, [&](std::ptrdiff_t i) {
                encoded[i] = encode(PaintParams::colour_of(sums.at(i)), rounding(i),
                                    sums.opacity[i] * share);
            });
        } else {
            each_up_to(pixels, [&](std::ptrdiff_t i) {
                encoded[i] = encode(mean_of(sums.at(i).rgb, share), rounding(i));
            });
        }
    }

    // Each colour is copied as four bytes in one move. With three bytes a pixel, the next colour
    // overwrites the spare byte.
    if (turned) std::reverse(encoded.begin(), encoded.begin() + pixels);
    std::uint8_t* out = params.place(column, row);
    const int out_step = params.out_step;
    for (int i = 0; i < pixels - 1; ++i, out += out_step) std::memcpy(out, &encoded[i], 4);
    params.store(column + pixels - 1, row, encoded[pixels - 1]);
}

// A pixel at the picture's left or right edge lacks a neighbour, so it is a run of its own.
inline void paint_pixel_row(const PaintParams& params, const shading::StackParams& stack, int row,
                            int first, int end) {
    const int inner_end = std::min(end, params.width + params.beyond.right - 1);
    for (int column = first; column < end;) {
        const bool at_edge = column + params.beyond.left == 0 || column == inner_end;
        const int pixels = at_edge ? 1 : std::min(run_samples / params.side, inner_end - column);
        paint_run(params, stack, column, row, pixels);
        column += pixels;
    }
}

}  // namespace juliascope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
