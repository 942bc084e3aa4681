// Orbits that wait in device memory for a later launch.
#pragma once

namespace juliascope {

struct OrbitList {
    void* orbits;
    unsigned* size;  // A counter, which kernels add to.
};

}  // namespace juliascope
