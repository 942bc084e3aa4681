// Rung 6: keep every lane at work. Start reading at tuned.cuh. This file only chooses between
// copies of that code, so that a view does not pay at every pixel for tests that it does not need.
#include "cuda/kernels/tuned.cuh"

#include "cuda/kernels/kernel.h"

namespace juliascope {

template <typename T>
__global__ void __launch_bounds__(1024, 1) tuned(const Frame<T> frame, const Tiles tiles) {
    Frame<T> no_shortcuts = without_trap(frame);
    no_shortcuts.mirror = 0;
    Frame<T> only_counts = no_shortcuts;
    only_counts.out.fractions = nullptr;

    if (!frame.can_shorten) {
        keep_lanes_busy<PlainSteps>(frame, tiles);
    } else if (frame.trap.exists() || frame.mirror != 0) {
        keep_lanes_busy<ShortSteps>(frame, tiles);
    } else if (frame.out.fractions != nullptr) {
        keep_lanes_busy<ShortSteps>(no_shortcuts, tiles);
    } else {
        keep_lanes_busy<ShortSteps>(only_counts, tiles);
    }
}

KernelCode tuned_kernel() {
    return {{tuned<float>, sizeof(Orbit<float>)}, {tuned<double>, sizeof(Orbit<double>)}};
}

}  // namespace juliascope
