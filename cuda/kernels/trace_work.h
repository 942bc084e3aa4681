// What the host and the kernels of the second pass agree on; see trace.cuh.
#pragma once

#include "cuda/kernels/orbit_list.h"

namespace juliascope {

constexpr unsigned trace_block_threads = 256;
constexpr unsigned trace_patch_side = 32;  // A block starts a square of so many pixels a side.

// What one launch does. Each orbit takes `steps` steps, and is listed if that was not enough.
struct TraceWork {
    const void* orbits;  // To resume, a thread each. If this is null, it starts the frame's pixels.
    unsigned orbit_count;
    int steps;
    OrbitList unfinished;
};

}  // namespace juliascope
