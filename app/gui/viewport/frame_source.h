// Gets a job's results into a layer a little at a time, so that the window never has to wait.
#pragma once

#include <memory>

#include "render/gl/count_layer.h"

namespace juliascope {

// Any of these calls can throw GpuError.
class FrameSource {
public:
    FrameSource() = default;
    FrameSource(const FrameSource&) = delete;
    FrameSource& operator=(const FrameSource&) = delete;
    virtual ~FrameSource() = default;

    // Both drop the job that is under way.
    virtual void start(const Job& job, const ComputeSettings& settings) = 0;
    virtual void cancel() = 0;

    // Works, or waits, for about `ms` at most, and uploads the rows that are ready.
    virtual void advance(CountLayer& layer, double ms) = 0;

    // Both are valid once the layer is complete.
    [[nodiscard]] virtual const Histogram& histogram() const = 0;
    [[nodiscard]] virtual Timing timing() const = 0;
};

// The kernel writes into an OpenGL pixel buffer. The launches run inside advance().
std::unique_ptr<FrameSource> make_interop_source(int device);

// The back end fills host memory on a thread of its own, and wakes the window when it is done.
std::unique_ptr<FrameSource> make_threaded_source(std::unique_ptr<Backend> backend);

}  // namespace juliascope
