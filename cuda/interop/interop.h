// Lets a kernel write straight into an OpenGL buffer, so that its results never leave the GPU.
// All of this must be called on the thread whose OpenGL context is current.
#pragma once

#include <memory>
#include <optional>

#include "cuda/gpu.h"

namespace juliascope {

// The CUDA device that runs the current OpenGL context, if any does.
std::optional<int> device_of_gl_context();

// A GPU that also takes surfaces in OpenGL's memory. Throws GpuError where interop does not work,
// as on hybrid laptops; CUDA itself is then still usable.
std::unique_ptr<Gpu> open_interop(int device);

}  // namespace juliascope
