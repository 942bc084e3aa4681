// Makes a block's warps, and gives their threads the values that they start with.
#pragma once

#include <memory>

#include "app/simulator/threads.h"

namespace juliascope::simulator {

// Throws Unsupported for a special register that it does not know.
std::unique_ptr<Block> make_block(const Grid& grid);

// One Block serves for many of the grid's, one after another.
void start_block(const Grid& grid, Block& block, Word number);

}  // namespace juliascope::simulator
