// Calls of functions that were not inlined, and of the driver's own: printf, assert, malloc and
// free.
#pragma once

#include "app/simulator/threads.h"

namespace juliascope::simulator {

// The path is at the instruction. Each makes its lanes ready at wherever they go next.
void call_function(Grid& grid, Warp& warp, Path path);
void leave_function(Grid& grid, Warp& warp, Path path);

// What a thread needs for the kernel's own variables and for its calls.
std::size_t local_bytes_of(const Grid& grid);

}  // namespace juliascope::simulator
