// Stands in for all of the CUDA code in a build that has none.
#include "cuda/gpu.h"
#include "cuda/interop/interop.h"

namespace juliascope {
namespace {

constexpr const char* reason =
    "this build has no CUDA. For the GPU path, install NVIDIA's CUDA Toolkit and build again.";

}  // namespace

GpuSurvey survey_gpus() {
    GpuSurvey survey;
    survey.problem = reason;
    return survey;
}

std::unique_ptr<Gpu> open_gpu(int /*device*/) {
    throw GpuError(reason);
}

std::optional<int> device_of_gl_context() {
    return std::nullopt;
}

std::unique_ptr<InteropTarget> open_interop(int /*device*/) {
    throw GpuError(reason);
}

void ProfileRange::push(const char* /*name*/) {}
void ProfileRange::pop() {}

}  // namespace juliascope
