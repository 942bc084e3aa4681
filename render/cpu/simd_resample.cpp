// The work of render/resample on the CPU's vectors, with the same bytes as its own loops give.
//
// Highway compiles this file once for each instruction set, and picks one at run time.
#include <bit>

#include "render/cpu/simd.h"
#include "render/cpu/simd_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/simd_resample.cpp"
#include <hwy/foreach_target.h>

#include "render/cpu/simd_colour_run-inl.h"

HWY_BEFORE_NAMESPACE();
namespace juliascope::HWY_NAMESPACE {
namespace {

// It goes in tiles, since a whole row of a picture would cross more of the strip than a cache
// holds.
HWY_NOINLINE HWY_FLATTEN void resample(const StripGather gather, RowRange rows) {
    constexpr int tile_width = run_samples / most_resampled_rows;
    alignas(64) std::array<Run<int>, 4> whole;
    alignas(64) std::array<Run<float>, 2> parts;
    for (int left = 0; left < gather.width; left += tile_width) {
        each_up_to(rows.count * tile_width, [&](std::ptrdiff_t i) {
            const int at = static_cast<int>(i);
            const StripGather::Cell cell =
                gather.cell_at(left + at % tile_width, rows.first + at / tile_width);
            whole[0][i] = cell.band;
            whole[1][i] = cell.top_left;
            whole[2][i] = cell.top_right;
            whole[3][i] = cell.down;
            parts[0][i] = cell.across;
            parts[1][i] = cell.along;
        });
        const int width = std::min(tile_width, gather.width - left);
        for (int y = 0; y < rows.count; ++y) {
            for (int x = 0; x < width; ++x) {
                const int i = y * tile_width + x;
                gather.copy(
                    {whole[0][i], whole[1][i], whole[2][i], whole[3][i], parts[0][i], parts[1][i]},
                    (rows.first + y) * gather.width + left + x);
            }
        }
    }
}

struct TapsRun {
    void set(std::ptrdiff_t i, PlateView::Taps taps) {
        first[i] = taps.first;
        weights[0][i] = taps.weights[0];
        weights[1][i] = taps.weights[1];
        weights[2][i] = taps.weights[2];
    }
    [[nodiscard]] PlateView::Taps at(int i) const {
        return {first[i], {weights[0][i], weights[1][i], weights[2][i]}};
    }

    alignas(64) Run<int> first;
    std::array<Run<float>, 3> weights;
};

// A texel's four parts are one short vector.
using Texel = std::array<float, 4>;

HWY_INLINE void add_plate(const PlateBlend& blend, const PlateView plate, Rect run,
                          Run<Texel>& sums) {
    TapsRun across;
    TapsRun down;
    each_up_to(run.size.width, [&](std::ptrdiff_t i) {
        const Complex<float> place = blend.place_of(run.x + static_cast<int>(i), run.y);
        across.set(i, plate.taps_across(place));
        down.set(i, plate.taps_down(place));
    });
    for (int i = 0; i < run.size.width; ++i) {
        Texel sum = sums[i];
        plate.each_texel(across.at(i), down.at(i),
                         [&](float weight, const shading::LinearRgba& light) {
                             const auto texel = std::bit_cast<Texel>(light);
#pragma omp simd
                             for (std::size_t part = 0; part < 4; ++part)
                                 sum[part] = std::fma(weight, texel[part], sum[part]);
                         });
        sums[i] = sum;
    }
}

HWY_NOINLINE HWY_FLATTEN void resample(const PlateBlend blend, RowRange rows) {
    alignas(64) Run<Texel> sums;
    alignas(64) Run<std::uint32_t> encoded;
    const auto sum_at = [&](std::ptrdiff_t i) {
        return shading::LinearRgba{{sums[i][0], sums[i][1], sums[i][2]}, sums[i][3]};
    };
    const PaintParams& target = blend.target;
    for (int row = rows.first; row < rows.first + rows.count; ++row) {
        for (int left = 0; left < blend.width; left += run_samples) {
            const int length = std::min(run_samples, blend.width - left);
            std::fill_n(sums.begin(), length, Texel{});
            add_plate(blend, blend.earlier, {left, row, {length, 1}}, sums);
            if (blend.later.share > 0)
                add_plate(blend, blend.later, {left, row, {length, 1}}, sums);
            if (target.out_step > 4) {
                for (int i = 0; i < length; ++i) target.store(left + i, row, sum_at(i));
                continue;
            }
            each_up_to(length, [&](std::ptrdiff_t i) {
                encoded[i] = encode(PaintParams::colour_of(sum_at(i)),
                                    target.rounding(left + static_cast<int>(i), row), sums[i][3]);
            });
            for (int i = 0; i < length; ++i) target.store(left + i, row, encoded[i]);
        }
    }
}

HWY_NOINLINE HWY_FLATTEN void resample(const YuvPacking packing, RowRange rows) {
    for (int row = rows.first; row < rows.first + rows.count; ++row)
        each_up_to(packing.width, [&](std::ptrdiff_t i) { packing(static_cast<int>(i), row); });
}

}  // namespace

void resample_on_vectors(const Resampling& work, RowRange rows) {
    std::visit([rows](const auto& kind) { resample(kind, rows); }, work);
}

}  // namespace juliascope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace juliascope {

HWY_EXPORT(resample_on_vectors);

void resample_rows(const Resampling& work, RowRange rows) {
    HWY_DYNAMIC_DISPATCH(resample_on_vectors)(work, rows);
}

}  // namespace juliascope
#endif
