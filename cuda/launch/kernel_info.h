// What is known about a kernel without CUDA.
#pragma once

#include <memory>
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
    exact,                 // Gives the reference's counts, and is tested for that.
    exact_with_shortcuts,  // Also uses symmetry and the trap, when shortcuts are on.
    own_rounding,          // May round in other places. It is timed, with the share that differs.
    demonstration,         // As own_rounding, but run only by a demonstration.
};

// Compiled code that is not part of this program. Its kernels are extern "C", and are called
// escape_float and escape_double, with the parameters that cuda/kernels/kernel.h describes. If its
// step is not the program's, it also has resume_float and resume_double; see resume.cuh.
struct KernelModule {
    std::string image;  // PTX, a cubin or a fatbin.
    std::size_t shared_bytes_per_thread = 0;
};

struct KernelInfo {
    std::string name;
    Layout layout;
    Size default_block;
    Role role;
    std::string idea;
    std::shared_ptr<const KernelModule> module{};  // Null for a row of the table.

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
