// Times work on a GPU without the time that queuing it takes.
#pragma once

#include "cuda/bench/probe_kernels.h"
#include "cuda/runtime/launcher.h"

namespace juliascope {

// On an idle GPU the start event would fire at once, and the time that the CPU then takes to queue
// the launch would count as kernel time. So the GPU is kept busy for a moment first.
inline double timed_exactly(const Launcher& launcher, const std::function<void()>& queue) {
    launcher.launch_function(delay_kernel(), 1, {1, 1}, 0, delay_cycles);
    return launcher.timed(queue);
}

}  // namespace juliascope
