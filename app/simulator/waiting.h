// Threads that wait for each other: a block's at a barrier, and a warp's at a shuffle or a vote.
// As on a GPU since Volta, no thread waits for one that has exited.
#pragma once

#include "app/simulator/threads.h"

namespace juliascope::simulator {

// The path's lanes have come to such an instruction. They are made ready once it is done.
void arrive_at_barrier(Grid& grid, Warp& warp, Path path);
void arrive_at_warp_sync(Grid& grid, Warp& warp, Path path);

// Ends those lanes, which may release threads that were waiting for them.
void exit_lanes(Grid& grid, Warp& warp, Mask exiting);

// For a block in which every live thread waits. Throws Hang.
[[noreturn]] void explain_deadlock(const Grid& grid, const Block& block);

}  // namespace juliascope::simulator
