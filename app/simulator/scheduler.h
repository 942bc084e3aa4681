// Runs a grid, in the way that a GPU would but always in the same order.
//
// A warp's lanes run in step. Where they part at a branch, those at the earliest instruction run
// first, so they meet again where their ways join. A few blocks run at once, and a warp gives way
// to the others after each load. For global memory it waits longer, and for a time that varies. So
// a race between warps spoils the results here much as it does on a GPU.
#pragma once

#include "app/simulator/threads.h"

namespace juliascope::simulator {

// Throws Crash, Hang, TooSlow and Unsupported.
Observations run_grid(Grid& grid);

}  // namespace juliascope::simulator
