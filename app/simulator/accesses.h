// Loads, stores and atomics. Each throws Crash where a GPU would stop the kernel.
#pragma once

#include "app/simulator/threads.h"

namespace juliascope::simulator {

void access_memory(Grid& grid, Warp& warp, const Instruction& instruction, Mask active);

// What one lane reads at a generic address, as printf does.
Word read_memory(Grid& grid, Warp& warp, unsigned lane, Word address, Type type, int line);

}  // namespace juliascope::simulator
