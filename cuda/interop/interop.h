// Lets a kernel write straight into an OpenGL buffer, so that the counts never leave the GPU.
// All of this must be called on the thread whose OpenGL context is current.
#pragma once

#include <memory>
#include <optional>

#include "cuda/gpu.h"

namespace juliascope {

// The CUDA device that runs the current OpenGL context, if any does.
std::optional<int> device_of_gl_context();

class InteropTarget {
public:
    InteropTarget() = default;
    InteropTarget(const InteropTarget&) = delete;
    InteropTarget& operator=(const InteropTarget&) = delete;
    virtual ~InteropTarget() = default;

    // A buffer must not be resized or deleted while it is attached. Attaching throws GpuError
    // where interop does not work, as on hybrid laptops; CUDA itself is then still usable.
    virtual void attach(unsigned gl_buffer) = 0;
    virtual void detach(unsigned gl_buffer) = 0;

    // Drops any unfinished job. The buffer's layout is that of results_in(), with fractions.
    virtual void start(const Job& job, const LaunchSettings& launch) = 0;

    // Runs one launch, and more until the job is done or `ms` have passed.
    virtual FinishedRows advance(unsigned gl_buffer, double ms) = 0;

    // Both are valid once the job is done.
    [[nodiscard]] virtual Timing timing() const = 0;
    [[nodiscard]] virtual const Histogram& histogram() const = 0;
};

std::unique_ptr<InteropTarget> open_interop(int device);

}  // namespace juliascope
