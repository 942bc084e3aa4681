#include "app/simulator/blocks.h"

#include <algorithm>
#include <cstring>

#include "app/simulator/calls.h"
#include "render/base/text.h"

namespace juliascope::simulator {
namespace {

// Shared memory starts with whatever an earlier block has left there.
constexpr std::byte rubbish{0xcd};

std::size_t start_of_dynamic_shared(const Program& program) {
    return (program.static_shared_bytes + 15) / 16 * 16;
}

// For a name such as "%tid.y", it is 1.
std::size_t axis_of(const std::string& name) {
    return name.back() == 'x' ? 0 : name.back() == 'y' ? 1 : 2;
}

bool depends_on_block(const std::string& name) {
    return name.starts_with("%ctaid.") || name == "%smid";
}

Word special_value(const Grid& grid, const std::string& name, Word block, unsigned thread) {
    const Word own_bit = Word{1} << (thread % lanes);
    if (name.starts_with("%ctaid.")) return place_in(grid.dims.grid, block)[axis_of(name)];
    if (name.starts_with("%tid.")) return place_in(grid.dims.block, thread)[axis_of(name)];
    if (name.starts_with("%ntid.")) return grid.dims.block[axis_of(name)];
    if (name.starts_with("%nctaid.")) return grid.dims.grid[axis_of(name)];
    if (name == "%laneid") return thread % lanes;
    if (name == "%warpid") return thread / lanes;
    if (name == "%smid") return block % grid.multiprocessors;
    if (name == "%nsmid") return grid.multiprocessors;
    if (name == "%lanemask_eq") return own_bit;
    if (name == "%lanemask_lt") return own_bit - 1;
    if (name == "%lanemask_le") return 2 * own_bit - 1;
    if (name == "%lanemask_ge") return ~(own_bit - 1);
    if (name == "%lanemask_gt") return ~(2 * own_bit - 1);
    if (name == "%dynamic_smem_size") return grid.dims.shared_bytes;
    if (name.starts_with("%envreg")) return 0;  // It is not a cooperative launch.
    throw Unsupported("the register " + quote(name));
}

Word preset_value(const Grid& grid, const Preset& preset, unsigned thread) {
    switch (preset.kind) {
        case Preset::Kind::constant: return preset.value;
        case Preset::Kind::variable: return grid.variables[preset.value];
        case Preset::Kind::dynamic_shared: return start_of_dynamic_shared(grid.program);
        case Preset::Kind::special: return special_value(grid, preset.name, 0, thread);
        case Preset::Kind::argument: break;
    }
    // It may be an argument of another kernel in the module.
    Word value = 0;
    if (preset.value < grid.arguments.size()) {
        std::memcpy(
            &value, &grid.arguments[preset.value],
            std::min<std::size_t>(preset.type.bytes(), grid.arguments.size() - preset.value));
    }
    return preset.type.extended(value);
}

}  // namespace

std::unique_ptr<Block> make_block(const Grid& grid) {
    auto block = std::make_unique<Block>();
    block->shared_bytes = grid.dims.shared_bytes == 0
                              ? grid.program.static_shared_bytes
                              : start_of_dynamic_shared(grid.program) + grid.dims.shared_bytes;
    if (block->shared_bytes > 0)
        block->shared.resize(block->shared_bytes + Block::spare_shared_bytes);
    for (unsigned first = 0; first < grid.block_threads(); first += lanes) {
        Warp& warp = block->warps.emplace_back();
        warp.block = block.get();
        warp.first_thread = first;
        warp.rows.resize(grid.program.registers);
        warp.local.resize(lanes * local_bytes_of(grid), rubbish);
        for (const Preset& preset : grid.program.presets) {
            for (unsigned lane = 0; lane < lanes; ++lane)
                warp.rows[preset.where][lane] = preset_value(grid, preset, first + lane);
        }
    }
    return block;
}

void start_block(const Grid& grid, Block& block, Word number) {
    block.number = number;
    block.live_threads = grid.block_threads();
    block.barriers_passed = 0;
    block.shared_uses.clear();
    std::ranges::fill(block.shared, rubbish);
    for (const Preset& preset : grid.program.presets) {
        if (!depends_on_block(preset.name)) continue;
        const Word value = special_value(grid, preset.name, number, 0);
        for (Warp& warp : block.warps) warp.rows[preset.where].fill(value);
    }
    for (Warp& warp : block.warps) {
        warp.live = ~Mask{0} >> (lanes - std::min(lanes, block.live_threads - warp.first_thread));
        warp.make_ready({grid.kernel.entry, warp.live});
        if (grid.program.calls.empty()) continue;
        // A thread may have exited inside a function.
        warp.rows[frame_register].fill(0);
        for (std::vector<Return>& returns : warp.returns) returns.clear();
    }
}

}  // namespace juliascope::simulator
