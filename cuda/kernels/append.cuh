// How a kernel lists an orbit for a later launch.
#pragma once

#include "cuda/kernels/orbit_list.h"

namespace juliascope {

// An orbit that finds the list full is still counted, so the host sees how much room was needed.
template <typename AnyOrbit>
__device__ void append(const OrbitList& list, const AnyOrbit& orbit) {
    const unsigned place = atomicAdd(list.size, 1);
    if (place < list.capacity) static_cast<AnyOrbit*>(list.orbits)[place] = orbit;
}

}  // namespace juliascope
