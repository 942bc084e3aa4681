// What is known about a kernel without CUDA.
#pragma once

#include <string>

#include "render/base/size.h"

namespace juliascope {

// How a kernel spreads pixels over threads.
enum class Layout {
    one_per_pixel,  // Row after row. There must be a thread for every pixel.
    block_patches,  // A block takes patches of its own shape, in a grid-stride loop.
    warp_tiles,     // A warp takes tiles of 8×4 pixels, in a grid-stride loop.
    shared_tiles,   // Few blocks, whose warps share out the block's tiles as they come free.
};

enum class Role {
    exact,                 // Gives the scalar device's counts, and is tested for that.
    exact_with_shortcuts,  // Also uses symmetry and the trap, when shortcuts are on.
    own_rounding,          // May round differently. The benchmark says how many counts differ.
    demonstration,         // As own_rounding, but run only by a demonstration.
};

struct KernelInfo {
    std::string file;  // In cuda/kernels, without its ".cu".
    std::string name;
    Layout layout;
    Size default_block;
    Role role;
    std::string idea;

    [[nodiscard]] bool exact() const {
        return role == Role::exact || role == Role::exact_with_shortcuts;
    }
    [[nodiscard]] bool takes_grid() const { return layout != Layout::one_per_pixel; }
};

// No CUDA device allows more, so a larger block can be refused before looking for one.
constexpr int max_block_threads = 1024;

// Throws InputError, with an explanation, if the block has more than `limit` threads.
void check_block(Size block, int limit = max_block_threads);

}  // namespace juliascope
