#include "cuda/launch/launch_shape.h"

#include <algorithm>
#include <numeric>

#include "render/orbit/loop.h"
#include "render/scene/scene.h"

namespace juliascope {
namespace {

constexpr auto lanes = static_cast<int>(warp_size);
constexpr Size tile{tile_width, tile_height};

// Below this many steps a job is cut by area, so that the chosen kernel does all the work.
constexpr std::uint32_t least_first_budget = 16384;

std::int64_t cells(Size area, Size cell) {
    return std::int64_t{divide_up(area.width, cell.width)} * divide_up(area.height, cell.height);
}

// The largest multiple of `unit` up to `whole`, or `whole` itself, that fits; at least one unit.
template <typename Fits>
int largest(int whole, int unit, Fits fits) {
    int low = 1;
    int high = divide_up(whole, unit);
    while (low < high) {
        const int middle = (low + high + 1) / 2;
        if (fits(std::min(middle * unit, whole))) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return std::min(low * unit, whole);
}

}  // namespace

int LaunchShape::useful_blocks(Size area) const {
    const std::int64_t grains = cells(area, grain());
    const std::int64_t size = threads();
    switch (layout) {
        case Layout::one_per_pixel: return static_cast<int>(divide_up(grains, size));
        case Layout::block_patches: return static_cast<int>(grains);
        case Layout::warp_tiles: return static_cast<int>(divide_up(grains * lanes, size));
        case Layout::shared_tiles:  // Only whole warps are dealt tiles.
            return static_cast<int>(divide_up(grains, std::max<std::int64_t>(size / lanes, 1)));
    }
    return 1;
}

int LaunchShape::blocks(Size area) const {
    const int useful = useful_blocks(area);
    if (grid > 0 && layout != Layout::one_per_pixel) return std::min(grid, useful);
    return layout == Layout::shared_tiles ? std::min(resident_blocks, useful) : useful;
}

int LaunchShape::concurrent_blocks() const {
    const bool limited = grid > 0 && layout != Layout::one_per_pixel;
    return limited ? std::min(grid, resident_blocks) : resident_blocks;
}

double LaunchShape::waves(Size area) const {
    const int turns = divide_up(useful_blocks(area), concurrent_blocks());
    if (layout != Layout::shared_tiles) return turns;
    return static_cast<double>(turns) * divide_up(lanes, threads());
}

Size LaunchShape::grain() const {
    switch (layout) {
        case Layout::one_per_pixel: return {1, 1};
        case Layout::block_patches: return block;
        case Layout::warp_tiles:
        case Layout::shared_tiles: return tile;
    }
    return {1, 1};
}

Size LaunchShape::one_wave() const {
    const Size unit = grain();
    const double least = waves(unit);
    const int width = largest(concurrent_blocks() * threads() * unit.width, unit.width, [&](int w) {
        return waves({w, unit.height}) <= least;
    });
    return {width, unit.height};
}

Tiles LaunchShape::tiles(Size area) const {
    int across = divide_up(area.width, tile.width);
    // Shared tiles are dealt to the blocks in rotation. If that fell into step with the rows, each
    // block would get the same few columns all the way down, and some blocks all the slow ones.
    while (layout == Layout::shared_tiles && std::gcd(across, blocks(area)) > 16) ++across;
    return {static_cast<unsigned>(across),
            static_cast<unsigned>(divide_up(area.height, tile.height))};
}

double Pace::worst_case_ms(Size area, std::uint32_t steps) const {
    return shape.waves(area) * (steps + overhead_steps) * step_ms;
}

std::uint32_t Pace::steps_within_target(double waves) const {
    static_assert(most_work <= UINT32_MAX - max_iteration_limit);
    return static_cast<std::uint32_t>(
        std::clamp<double>(target_ms / (waves * step_ms) - overhead_steps, 1, most_work));
}

std::uint32_t Pace::first_budget(Size area, std::uint32_t budget) const {
    const std::uint32_t for_all = steps_within_target(shape.waves(area));
    const std::uint32_t for_least = steps_within_target(shape.waves(shape.grain()));
    return std::min({budget, for_least, std::max(for_all, least_first_budget)});
}

Size Pace::piece(Size area, std::uint32_t steps) const {
    const Size unit = shape.grain();
    const auto fits = [&](Size size) { return worst_case_ms(size, steps) <= target_ms; };
    const int rows = largest(area.height, unit.height, [&](int h) {
        return fits({area.width, h});
    });
    return {largest(area.width, unit.width, [&](int w) { return fits({w, rows}); }), rows};
}

}  // namespace juliascope
