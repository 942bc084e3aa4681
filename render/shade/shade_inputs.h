// What a shade's graph reads of each sample, from the channels. colour.frag does the same in GLSL.
#pragma once

#include "render/colour/base_colouring.h"
#include "render/core/pixels.h"

namespace juliascope {

// The columns of a shade's graph.
namespace shade_input {
constexpr int count = 0;
constexpr int smooth = 1;
constexpr int level = 2;
constexpr int distance = 3;
constexpr int normal = 4;  // It is complex.
constexpr int basin = 6;
constexpr int inside = 7;
constexpr int cycle = 8;
constexpr int ring = 9;
constexpr int reductions = 10;
constexpr int all = reductions + max_reductions;
}  // namespace shade_input

// Where a GPU puts the shades: a plane of samples for each.
struct ShadePlanes {
    static constexpr unsigned most = 8;

    float* values;
    std::size_t samples;
    unsigned count;
};

struct ShadeInputs {
    Pixels in;
    shading::BaseParams base;  // For the limit, and for the count at which `level` starts.
    float per_normal;  // Unpacks a normal. It is negative for a mirrored picture's second half.

    // Calls `put` with each column, and a function that gives its value from a sample's index.
    template <typename T, typename Put>
    JULIASCOPE_HD void each_input(Put put) const {
        using Index = std::size_t;
        const auto read = [](const auto* channel, Index i) {
            return channel != nullptr ? channel[i] : 0;
        };
        const auto here = [&](Index i) {
            return shading::SmoothCount{in.counts[i], read(in.fractions, i)};
        };
        const auto joined = [](shading::SmoothCount value) {
            return static_cast<T>(value.count) + static_cast<T>(value.fraction) * T{0x1p-16};
        };
        const auto inside = [&](Index i) { return in.counts[i] >= base.max_iter; };
        put(shade_input::count, [&](Index i) { return static_cast<T>(in.counts[i]); });
        put(shade_input::smooth, [&](Index i) { return joined(here(i)); });
        put(shade_input::level, [&](Index i) { return joined(past_origin(base, here(i))); });
        put(shade_input::distance, [&](Index i) { return static_cast<T>(read(in.distances, i)); });
        JULIASCOPE_UNROLL
        for (int part = 0; part < 2; ++part) {
            put(shade_input::normal + part, [&](Index i) {
                const auto bits = static_cast<int>(read(in.normals, i) >> 16 * part & 0xffff);
                return static_cast<T>(static_cast<float>(bits - 32768) * per_normal);
            });
        }
        put(shade_input::basin,
            [&](Index i) { return static_cast<T>(read(in.basins, i)) * T{0x1p-16}; });
        put(shade_input::inside, [&](Index i) { return inside(i) ? T{1} : T{0}; });
        put(shade_input::cycle, [&](Index i) { return static_cast<T>(read(in.inner_basins, i)); });
        put(shade_input::ring,
            [&](Index i) { return static_cast<T>(inside(i) ? read(in.patterns, i) : 0); });
        JULIASCOPE_UNROLL
        for (int slot = 0; slot < max_reductions; ++slot) {
            const FourFloats* channel = slot < 4 ? in.reductions : in.more_reductions;
            put(shade_input::reductions + slot, [&](Index i) {
                return static_cast<T>(channel != nullptr ? channel[i].part[slot % 4] : 0);
            });
        }
    }
};

}  // namespace juliascope
