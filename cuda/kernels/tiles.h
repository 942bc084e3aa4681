// An image cut into tiles of 8×4 pixels: one pixel for each lane of a warp.
#pragma once

#include <cstdint>

#include "render/core/host_device.h"

namespace juliascope {

constexpr unsigned warp_size = 32;
constexpr unsigned tile_width = 8;
constexpr unsigned tile_height = 4;

// Where warps share out tiles, each takes this many at a time. Students' kernels may rely on it.
constexpr unsigned tiles_per_turn = 1;

struct Tiles {
    struct Pixel {
        unsigned column;
        unsigned row;
    };

    // Tiles may reach past the image's right and bottom edges, so callers check each pixel.
    Tiles(unsigned tiles_across, unsigned tiles_down)
        : across(tiles_across), count(tiles_across * tiles_down) {
        while ((std::uint64_t{1} << (shift - 31)) < across) ++shift;
        reciprocal = static_cast<unsigned>(((std::uint64_t{1} << shift) + across - 1) / across);
    }

    [[nodiscard]] JULIASCOPE_HD Pixel pixel(unsigned tile, unsigned lane) const {
        // This is tile / across, for any tile below 2³¹. A GPU has no instruction that divides
        // integers, and the twenty that it would use cost as much as a quick pixel does.
        const auto y = static_cast<unsigned>(std::uint64_t{tile} * reciprocal >> shift);
        const unsigned x = tile - y * across;
        return {x * tile_width + lane % tile_width, y * tile_height + lane / tile_width};
    }

    unsigned across;
    unsigned count;
    unsigned shift = 31;
    unsigned reciprocal = 0;
};

}  // namespace juliascope
