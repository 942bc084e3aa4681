// The kernels of deep precision. Each gives an orbit `work` steps, and lists it if that was not
// enough.
#pragma once

namespace juliascope {

struct DeepKernels {
    // (the frame, Tiles, int work, OrbitList unfinished), a thread a pixel.
    const void* first;
    // (the frame, const void* orbits, unsigned count, int work, OrbitList unfinished), a thread an
    // orbit.
    const void* resume;
    // (its tracer, TraceWork); see trace.h.
    const void* trace;
};

// `Deep` is a DeepFrame, a PowerFrame or a ParameterFrame, of float or double.
template <typename Deep>
DeepKernels deep_kernels();

}  // namespace juliascope
