// PaintParams's painting for a row of pixels, with its loops turned inside out: the innermost runs
// along a row of samples, so that the compiler can vectorise the colouring just as it is written.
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

#include "render/colour/paint_params.h"

HWY_BEFORE_NAMESPACE();
namespace juliascope::HWY_NAMESPACE {

constexpr int run_samples = 512;  // Across a run of pixels, whose sums fit in the level 1 cache.

template <typename Value>
using Run = std::array<Value, run_samples>;

template <typename Work>
HWY_INLINE void each_up_to(int length, Work work) {
    JULIASCOPE_INDEPENDENT
    for (std::ptrdiff_t i = 0; i < length; ++i) work(i);
}

// Red, green, blue and opacity lie apart, as vectors want them.
struct ShadeRow {
    alignas(64) Run<float> r;
    Run<float> g;
    Run<float> b;
    Run<float> opacity;

    void clear(int length) {
        for (auto* part : {&r, &g, &b, &opacity}) std::fill_n(part->begin(), length, 0.0F);
    }

    [[nodiscard]] shading::Light at(std::ptrdiff_t i) const { return {r[i], g[i], b[i]}; }

    void set(std::ptrdiff_t i, shading::Light light) {
        r[i] = light.r;
        g[i] = light.g;
        b[i] = light.b;
    }

    void add(std::ptrdiff_t i, shading::Light light) { set(i, at(i) + light); }

    // Each of the samples from `lowest` on that is, or is not, inside the set.
    template <typename Change>
    HWY_INLINE void change(const PaintParams& params, int lowest, int length, bool inside,
                           Change change) {
        each_up_to(length, [&](std::ptrdiff_t i) {
            const shading::Light old = at(i);
            const shading::Light changed = change(old, lowest + i);
            const bool takes = params.is_inside(lowest + i) == inside;
            set(i,
                {takes ? changed.r : old.r, takes ? changed.g : old.g, takes ? changed.b : old.b});
        });
    }
};

// Hands over the colours of samples that lie side by side in memory, from the index `lowest`. Each
// branch has its own copy of the loop, in which the compiler knows what the params holds.
template <typename ShiftOf, typename Take>
HWY_INLINE void colour_samples(PaintParams params, int lowest, int length, shading::Sides steps,
                               ShiftOf shift_of, Take take) {
    const auto loop = [&](bool with_slopes) {
        params.with_slopes = with_slopes;
        each_up_to(length, [&](std::ptrdiff_t i) {
            take(i, params.colour(lowest + i, steps, shift_of(i)));
        });
    };
    // NOLINTBEGIN(bugprone-branch-clone)
    if (params.in.basins != nullptr || params.look.between_entries) {
        loop(params.with_slopes);
    } else if (params.in.fractions == nullptr) {
        loop(false);
    } else if (!params.with_slopes) {
        loop(false);
    } else if (params.look.by_distance) {
        loop(true);
    } else {
        loop(true);
    }
    // NOLINTEND(bugprone-branch-clone)
}

// PaintParams::shade, one part of the stack at a time. It adds the shades to `sums`.
HWY_NOINLINE HWY_FLATTEN inline void add_shades(const PaintParams& original, int lowest, int length,
                                                shading::Sides steps, ShadeRow& sums) {
    const PaintParams params = original;  // A copy is known not to change with what is written.
    const shading::Stack& stack = params.stack;
    const Pixels& in = params.in;
    int inner = 0;
    each_up_to(length, [&](std::ptrdiff_t i) { inner += params.is_inside(lowest + i) ? 1 : 0; });
    const bool outer = inner < length;
    const bool filled = inner > 0 && params.is_filled();

    alignas(64) Run<int> shifts;
    std::fill_n(shifts.begin(), length, 0);
    const auto shift = [&](bool inside, auto shift_at) {
        each_up_to(length, [&](std::ptrdiff_t i) {
            const int more = shift_at(lowest + i);
            shifts[i] += params.is_inside(lowest + i) == inside ? more : 0;
        });
    };
    if (outer && params.glows())
        shift(false, [&](auto at) { return glow_shift(stack, in.distances[at]); });
    if (outer && params.is_textured())
        shift(false, [&](auto at) { return texture_shift(stack, lesser(in.patterns[at], 2.0F)); });
    if (filled)
        shift(true,
              [&](auto at) { return inside_shift(stack, in.patterns[at], in.inner_basins[at]); });

    ShadeRow row;
    colour_samples(
        params, lowest, length, steps, [&](std::ptrdiff_t i) { return shifts[i]; },
        [&](std::ptrdiff_t i, shading::Colour colour) { row.set(i, light_of(colour)); });
    if (filled)
        row.change(params, lowest, length, true,
                   [&](auto light, auto at) { return ringed(stack, light, in.patterns[at]); });
    if (outer && params.is_textured())
        row.change(params, lowest, length, false,
                   [&](auto light, auto at) { return textured(stack, light, in.patterns[at]); });
    if (outer && in.normals != nullptr) {
        row.change(params, lowest, length, false, [&](auto light, auto at) {
            return lit(stack, light, in.normals[at], static_cast<float>(params.rightwards));
        });
    }

    const auto add = [&](auto cover_at) {
        each_up_to(length, [&](std::ptrdiff_t i) {
            const float cover = cover_at(lowest + i);
            const bool inside = params.is_inside(lowest + i);
            const Shade shade =
                params.covered(row.at(i), inside ? params.inside_opacity : params.outside_opacity,
                               inside ? 0 : cover);
            sums.add(i, shade.light);
            sums.opacity[i] += shade.opacity;
        });
    };
    stack.outline_width > 0 ? add([&](auto at) { return outline_cover(stack, in.distances[at]); })
                            : add([](auto /*at*/) { return 0.0F; });
}

// Pixels that all have the same neighbours. A turned params has them backwards in memory, and they
// stay so until they are stored.
HWY_FLATTEN inline void paint_run(const PaintParams& params, int column, int row, int pixels) {
    const shading::Sides steps = params.steps_at(column, row);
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
        ShadeRow columns;
        columns.clear(length);
        for (int y = 0; y < side; ++y) {
            const int first = lowest + y * params.downwards;
            params.stacked ? add_shades(params, first, length, steps, columns)
                           : colour_samples(params, first, length, steps, no_shift,
                                            [&](std::ptrdiff_t i, shading::Colour colour) {
                                                columns.add(i, light_of(colour));
                                            });
        }
        ShadeRow across;
        if (side > 1) across.clear(pixels);
        for (int x = 0; x < side && side > 1; ++x) {
            const int first = turned ? side - 1 - x : x;
            for (int i = 0; i < pixels; ++i) across.add(i, columns.at(first + i * side));
            for (int i = 0; i < pixels && params.stacked; ++i)
                across.opacity[i] += columns.opacity[first + i * side];
        }
        const ShadeRow& sums = side > 1 ? across : columns;

        if (params.out_step > 4) {
            for (int i = 0; i < pixels; ++i)
                params.store(lowest_column + i * params.rightwards, row,
                             Shade{sums.at(i), sums.opacity[i]});
            return;
        }
        const float share = params.sample_share();
        if (params.stacked) {
            each_up_to(pixels, [&](std::ptrdiff_t i) {
                encoded[i] = encode(PaintParams::colour_of({sums.at(i), sums.opacity[i]}),
                                    rounding(i), sums.opacity[i] * share);
            });
        } else {
            each_up_to(pixels, [&](std::ptrdiff_t i) {
                encoded[i] = encode(mean_of(sums.at(i), share), rounding(i));
            });
        }
    }

    // Each colour is copied as four bytes, in one move, and the next overwrites any spare one.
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

#endif
