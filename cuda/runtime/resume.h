// The two kernels that finish the pixels which a first launch had to give up on. They are shared,
// so that the kernels in the table need not know how to pause.
#pragma once

#include <cstddef>

#include "cuda/kernels/orbit_list.h"

namespace juliascope {

struct ResumeKernels {
    // (Frame<T>, OrbitList unfinished), a thread a pixel: lists the frame's pixels that are marked
    // as not escaped. The first launch kept no z, so they start again.
    const void* collect;

    // (Frame<T>, const void* orbits, unsigned count, unsigned steps, OrbitList unfinished): takes
    // each orbit `steps` further, and either stores its result or lists it again.
    const void* resume;

    std::size_t orbit_bytes;
};

template <typename T>
ResumeKernels resume_kernels();

}  // namespace juliascope
