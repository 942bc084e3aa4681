// The kernels of the second pass; see render/core/trace.h.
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

// Each is (Tracer, TraceWork). A typed formula's is in cuda/formula/kernels.cu.
const void* float_trace_kernel();
const void* double_trace_kernel();
const void* deep_trace_kernel();
const void* power_trace_kernel();

}  // namespace juliascope
