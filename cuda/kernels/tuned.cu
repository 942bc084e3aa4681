// Rung 5: keep every lane at work. The work is in tuned.cuh, which typed formulas use too.
#include "cuda/kernels/tuned.cuh"

#include "cuda/kernels/kernel.h"

namespace juliascope {

template <typename T>
__global__ void __launch_bounds__(1024) tuned(const Frame<T> frame, const Tiles tiles) {
    // A copy of the code for each mode, so that no view pays for a test that it does not need.
    if (!frame.can_batch) {
        work<Mode::tested_steps>(frame, tiles);
    } else if (frame.trap.exists()) {
        work<Mode::batches_and_trap>(frame, tiles);
    } else {
        work<Mode::batches>(frame, tiles);
    }
}

KernelCode tuned_kernel() {
    return {{tuned<float>, sizeof(Orbit<float>)}, {tuned<double>, sizeof(Orbit<double>)}};
}

}  // namespace juliascope
