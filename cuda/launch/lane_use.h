// Divergence, worked out from the counts: how much of its time each warp's lanes spend at work.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cuda/launch/kernel_info.h"

namespace juliascope {

// A warp steps until its slowest pixel is done, so its share is the sum of its pixels' counts over
// 32 times the largest. For the tuned kernel this is the share before it regroups slow pixels.
class LaneUse {
public:
    LaneUse(std::span<const std::uint32_t> counts, Size size, Layout layout, Size block);

    // Over all warps, each weighted by its time.
    [[nodiscard]] double overall() const;

    // For each pixel, the share of its warp, from 0 to 255.
    [[nodiscard]] std::vector<std::uint8_t> per_pixel() const;

private:
    struct Warp {
        double steps = 0;  // A sum of 32 counts needs more than 32 bits.
        std::uint32_t longest = 0;
    };

    template <typename Visit>
    void for_each_pixel(Visit visit) const;

    Size size_;
    Size cell_;  // The image is covered in cells, row by row, and each cell by consecutive threads.
    std::size_t block_threads_;
    std::vector<Warp> warps_;
};

}  // namespace juliascope
