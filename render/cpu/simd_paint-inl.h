// Paints a row of pixels on the CPU, with the same result as paint_params.h. The loops are turned
// inside out: each layer runs along a whole row of samples before the next layer starts, so that
// the compiler can vectorise it.
#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "render/colour/paint_params.h"

HWY_BEFORE_NAMESPACE();
namespace juliascope::HWY_NAMESPACE {

constexpr int run_samples = 512;  // Painted at a time, so that their colours stay in the L1 cache.

template <typename Value>
using Run = std::array<Value, run_samples>;

// HWY_FLATTEN makes Clang inline `work`, without which the loop is not vectorised.
template <typename Work>
HWY_INLINE HWY_FLATTEN void each_up_to(int length, Work work) {
    JULIASCOPE_INDEPENDENT
    for (std::ptrdiff_t i = 0; i < length; ++i) work(i);
}

// A run's colours, with an array for each part, as vector instructions need them.
struct ColourRun {
    alignas(64) Run<float> r;
    Run<float> g;
    Run<float> b;
    Run<float> opacity;

    void clear(int length) {
        for (auto* part : {&r, &g, &b, &opacity}) std::fill_n(part->begin(), length, 0.0F);
    }

    [[nodiscard]] shading::LinearRgba at(std::ptrdiff_t i) const {
        return {{r[i], g[i], b[i]}, opacity[i]};
    }

    void set(std::ptrdiff_t i, shading::LinearRgba colour) {
        r[i] = colour.rgb.r;
        g[i] = colour.rgb.g;
        b[i] = colour.rgb.b;
        opacity[i] = colour.opacity;
    }

    void add(std::ptrdiff_t i, shading::LinearRgb more) { set(i, {at(i).rgb + more, opacity[i]}); }
};

// Calls take(i, base colour) for the samples from the index `lowest` on. The branches look alike,
// but each gets its own copy of the loop, from which the compiler drops the tests made here.
template <typename ShiftOf, typename Take>
HWY_INLINE void colour_samples(PaintParams params, int lowest, int length, shading::PerSide steps,
                               ShiftOf shift_of, Take take) {
    const auto loop = [&](bool reads_neighbours) {
        params.reads_neighbours = reads_neighbours;
        each_up_to(length, [&](std::ptrdiff_t i) {
            take(i, params.base_colour(lowest + i, steps, shift_of(i)));
        });
    };
    // NOLINTBEGIN(bugprone-branch-clone)
    if (params.in.basins != nullptr || params.base.between_entries) {
        loop(params.reads_neighbours);
    } else if (params.in.fractions == nullptr) {
        loop(false);
    } else if (!params.reads_neighbours) {
        loop(false);
    } else if (params.base.by_distance) {
        loop(true);
    } else {
        loop(true);
    }
    // NOLINTEND(bugprone-branch-clone)
}

// Stands in for a channel that was not computed, so that the loops need not test for null.
template <typename Value>
HWY_INLINE const Value* run_or_zeros(const Value* channel, int lowest) {
    static constexpr Run<Value> zeros{};
    return channel != nullptr ? channel + lowest : zeros.data();
}

// Fills `run` with PaintParams::stacked_colour() of each sample. A vector has no branches, so a
// layer is computed for every sample of the run, and kept for those to which it applies.
HWY_NOINLINE HWY_FLATTEN inline void stack_colours(const PaintParams& original, int lowest,
                                                   int length, shading::PerSide steps,
                                                   ColourRun& run) {
    const PaintParams params = original;  // The compiler knows that no store changes a local copy.
    const shading::StackParams& stack = params.stack;
    const auto traced = [&](std::ptrdiff_t i) {
        return params.traced(lowest + i,
                             [&](const auto* channel) { return run_or_zeros(channel, lowest)[i]; });
    };
    int inside_count = 0;
    each_up_to(length, [&](std::ptrdiff_t i) { inside_count += traced(i).inside ? 1 : 0; });
    // Calls work(i, sample, whether the layer applies), unless it applies to none of the run.
    const auto run_layer = [&](auto applies, auto work) {
        const bool to_inside = applies(true);
        const bool to_outside = applies(false);
        const bool needed =
            (to_inside && inside_count > 0) || (to_outside && inside_count < length);
        if (!needed) return;
        each_up_to(length, [&](std::ptrdiff_t i) {
            const shading::Traced here = traced(i);
            work(i, here, here.inside ? to_inside : to_outside);
        });
    };

    alignas(64) Run<int> shifts;
    std::fill_n(shifts.begin(), length, 0);
#define JULIASCOPE_ADD(layer, applies)                                 \
    run_layer([&]([[maybe_unused]] bool inside) { return applies; },   \
              [&](std::ptrdiff_t i, shading::Traced here, bool kept) { \
                  const int shift = shading::layer(stack, here);       \
                  shifts[i] += kept ? shift : 0;                       \
              });
    JULIASCOPE_SHIFT_LAYERS(JULIASCOPE_ADD)
#undef JULIASCOPE_ADD

    colour_samples(
        params, lowest, length, steps, [&](std::ptrdiff_t i) { return shifts[i]; },
        [&](std::ptrdiff_t i, shading::Colour colour) {
            run.set(i, {linear_of(colour), 1});
        });

    const auto replace_if = [&](bool kept, std::ptrdiff_t i, shading::LinearRgba colour) {
        const shading::LinearRgba old = run.at(i);
        run.set(i, {{kept ? colour.rgb.r : old.rgb.r, kept ? colour.rgb.g : old.rgb.g,
                     kept ? colour.rgb.b : old.rgb.b},
                    kept ? colour.opacity : old.opacity});
    };
#define JULIASCOPE_APPLY(layer, applies)                                       \
    run_layer([&]([[maybe_unused]] bool inside) { return applies; },           \
              [&](std::ptrdiff_t i, shading::Traced here, bool kept) {         \
                  replace_if(kept, i, shading::layer(stack, here, run.at(i))); \
              });
    JULIASCOPE_COLOUR_LAYERS(JULIASCOPE_APPLY)
#undef JULIASCOPE_APPLY
}

// Paints pixels that all have neighbours on the same sides. In the second half of a mirrored
// picture their samples lie backwards in memory, and the colours stay so until they are stored.
HWY_FLATTEN inline void paint_run(const PaintParams& params, int column, int row, int pixels) {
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
        params.stacked ? stack_colours(params, lowest, length, steps, columns)
                       : columns.clear(length);
        for (int y = params.stacked ? 1 : 0; y < side; ++y) {
            const int first = lowest + y * params.downwards;
            if (params.stacked) {
                ColourRun more;
                stack_colours(params, first, length, steps, more);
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
inline void paint_pixel_row(const PaintParams& params, int row, int first, int end) {
    const int inner_end = std::min(end, params.width + params.beyond.right - 1);
    for (int column = first; column < end;) {
        const bool at_edge = column + params.beyond.left == 0 || column == inner_end;
        const int pixels = at_edge ? 1 : std::min(run_samples / params.side, inner_end - column);
        paint_run(params, column, row, pixels);
        column += pixels;
    }
}

}  // namespace juliascope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
