// A run is a stretch of one row of samples, which the CPU paints with loops that are vectorised.
#include <hwy/highway.h>

#include <algorithm>
#include <array>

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
        set_rgb(i, colour.rgb);
        opacity[i] = colour.opacity;
    }

    void set_rgb(std::ptrdiff_t i, shading::LinearRgb colour) {
        r[i] = colour.r;
        g[i] = colour.g;
        b[i] = colour.b;
    }

    void add(std::ptrdiff_t i, shading::LinearRgb more) { set_rgb(i, at(i).rgb + more); }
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

}  // namespace juliascope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
