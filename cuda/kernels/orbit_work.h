// What the host and the kernels of run_orbits.cuh agree on.
#pragma once

#include "cuda/kernels/tiles.h"

namespace juliascope {

constexpr unsigned orbit_block_threads = 256;
constexpr unsigned patch_side = 32;  // In pixels. A block traces one square patch.

// Orbits that wait in device memory for a later launch.
struct OrbitList {
    void* orbits;
    unsigned* size;  // A counter, which kernels add to. Above the capacity, some orbits were lost.
    unsigned capacity;
};

// What one launch does. Each orbit takes `steps` steps, and is listed if that was not enough.
struct OrbitWork {
    Tiles tiles;         // The pixels to start...
    const void* orbits;  // ...or, unless this is null, the orbits to resume.
    unsigned orbit_count;
    int steps;
    OrbitList unfinished;
};

}  // namespace juliascope
