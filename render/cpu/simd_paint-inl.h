// PaintFrame::paint for a row of pixels, with its loops turned inside out: the innermost runs along
// a row of samples, so that the compiler can vectorise the colouring just as it is written.
//
// Highway includes this once per instruction set, so its guard flips with HWY_TARGET_TOGGLE.
#if defined(JULIASCOPE_SIMD_PAINT) == defined(HWY_TARGET_TOGGLE)
#ifdef JULIASCOPE_SIMD_PAINT
#undef JULIASCOPE_SIMD_PAINT
#else
#define JULIASCOPE_SIMD_PAINT
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>

#include "render/colour/paint_frame.h"

HWY_BEFORE_NAMESPACE();
namespace juliascope::HWY_NAMESPACE {

constexpr int run_samples = 1024;  // Across a run of pixels, whose sums fit in the level 1 cache.

// Red, green and blue lie apart, as vectors want them.
struct LightRow {
    std::array<float, run_samples> r;
    std::array<float, run_samples> g;
    std::array<float, run_samples> b;

    void clear(int length) {
        for (auto* part : {&r, &g, &b}) std::fill_n(part->begin(), length, 0.0F);
    }
    [[nodiscard]] Light at(int i) const { return {r[i], g[i], b[i]}; }
    void add(int i, Light light) {
        r[i] += light.r;
        g[i] += light.g;
        b[i] += light.b;
    }
};

// Hands over the colours of samples that lie side by side in memory, from the index `lowest`. Each
// branch has its own copy of the loop, in which the compiler knows what the frame holds.
template <typename Take>
HWY_INLINE void colour_samples(PaintFrame frame, int lowest, int length, shading::Sides steps,
                               Take take) {
    const auto loop = [&](bool with_slopes) {
        frame.with_slopes = with_slopes;
#ifndef __clang__
#pragma GCC ivdep  // What is written is never what is read.
#endif
        for (std::ptrdiff_t i = 0; i < length; ++i)
            take(static_cast<int>(i), frame.colour(lowest + i, steps));
    };
    // NOLINTBEGIN(bugprone-branch-clone)
    if (frame.basins != nullptr) {
        loop(frame.with_slopes);
    } else if (frame.fractions == nullptr) {
        loop(false);
    } else if (!frame.with_slopes) {
        loop(false);
    } else if (frame.look.by_distance) {
        loop(true);
    } else {
        loop(true);
    }
    // NOLINTEND(bugprone-branch-clone)
}

// Pixels that all have the same neighbours. A turned frame has them backwards in memory, and they
// stay so until they are stored.
HWY_FLATTEN inline void paint_run(const PaintFrame& frame, int column, int row, int pixels) {
    const shading::Sides steps = frame.steps_at(column, row);
    const int side = frame.side;
    const int length = pixels * side;
    const bool turned = frame.rightwards < 0;
    const int lowest = frame.index(column, row) - (turned ? length - 1 : 0);

    std::array<std::uint32_t, run_samples> encoded;
    if (side == 1) {
        colour_samples(frame, lowest, length, steps,
                       [&](int i, shading::Colour colour) { encoded[i] = encode(colour); });
    } else {
        LightRow columns;
        columns.clear(length);
        for (int y = 0; y < side; ++y) {
            colour_samples(
                frame, lowest + y * frame.downwards, length, steps,
                [&](int i, shading::Colour colour) { columns.add(i, light_of(colour)); });
        }
        LightRow sums;
        sums.clear(pixels);
        for (int x = 0; x < side; ++x) {
            const int first = turned ? side - 1 - x : x;
            for (int i = 0; i < pixels; ++i) sums.add(i, columns.at(first + i * side));
        }
        const float share = frame.sample_share();
        for (int i = 0; i < pixels; ++i) encoded[i] = encode(mean_of(sums.at(i), share));
    }

    // Each colour is copied as four bytes, in one move, and the next overwrites any spare one.
    if (turned) std::reverse(encoded.begin(), encoded.begin() + pixels);
    std::uint8_t* out = frame.place(column, row);
    const int out_step = frame.out_step;
    for (int i = 0; i < pixels - 1; ++i, out += out_step) std::memcpy(out, &encoded[i], 4);
    frame.store(column + pixels - 1, row, encoded[pixels - 1]);
}

// A pixel at the picture's left or right edge lacks a neighbour, so it is a run of its own.
inline void paint_pixel_row(const PaintFrame& frame, int row, int first, int end) {
    const int inner_end = std::min(end, frame.width + frame.beyond.right - 1);
    for (int column = first; column < end;) {
        const bool at_edge = column + frame.beyond.left == 0 || column == inner_end;
        const int pixels = at_edge ? 1 : std::min(run_samples / frame.side, inner_end - column);
        paint_run(frame, column, row, pixels);
        column += pixels;
    }
}

}  // namespace juliascope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
