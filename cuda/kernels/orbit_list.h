// Orbits that wait in device memory for a later launch.
#pragma once

namespace juliascope {

struct OrbitList {
    void* orbits;
    unsigned* size;  // A counter, which kernels add to. Above the capacity, some orbits were lost.
    unsigned capacity;
};

}  // namespace juliascope
