#include "cuda/launch/lane_use.h"

#include <algorithm>

#include "cuda/kernels/tiles.h"

namespace juliascope {
namespace {

Size cell_of(Layout layout, Size size, Size block) {
    if (layout == Layout::one_per_pixel) return size;
    return layout == Layout::block_patches ? block : Size{tile_width, tile_height};
}

double share(double steps, double longest) {
    return longest > 0 ? steps / (longest * warp_size) : 1;
}

}  // namespace

// Visits pixels in the order of their threads. A warp ends after 32 threads, or with its block.
template <typename Visit>
void LaneUse::for_each_pixel(Visit visit) const {
    std::size_t warp = 0;
    std::size_t thread = 0;
    for (int top = 0; top < size_.height; top += cell_.height) {
        for (int left = 0; left < size_.width; left += cell_.width) {
            for (int y = top; y < top + cell_.height; ++y) {
                const std::size_t row = Size{size_.width, y}.area();
                for (int x = left; x < left + cell_.width; ++x) {
                    if (x < size_.width && y < size_.height)
                        visit(row + static_cast<std::size_t>(x), warp);
                    if (++thread == block_threads_) thread = 0;
                    if (thread % warp_size == 0) ++warp;
                }
            }
        }
    }
}

LaneUse::LaneUse(std::span<const std::uint32_t> counts, Size size, Layout layout, Size block)
    : size_(size), cell_(cell_of(layout, size, block)), block_threads_(block.area()) {
    for_each_pixel([&](std::size_t pixel, std::size_t warp) {
        if (warp >= warps_.size()) warps_.resize(warp + 1);
        warps_[warp].steps += counts[pixel];
        warps_[warp].longest = std::max(warps_[warp].longest, counts[pixel]);
    });
}

double LaneUse::overall() const {
    double steps = 0;
    double longest = 0;
    for (const Warp& warp : warps_) {
        steps += warp.steps;
        longest += warp.longest;
    }
    return share(steps, longest);
}

std::vector<std::uint8_t> LaneUse::per_pixel() const {
    std::vector<std::uint8_t> shares(size_.area());
    for_each_pixel([&](std::size_t pixel, std::size_t warp) {
        shares[pixel] =
            static_cast<std::uint8_t>(255 * share(warps_[warp].steps, warps_[warp].longest));
    });
    return shares;
}

}  // namespace juliascope
