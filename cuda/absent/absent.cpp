// Stands in for all of the CUDA code in a build that has none.
#include "cuda/gpu_fields.h"
#include "cuda/gpu_probes.h"
#include "cuda/interop/interop.h"
#include "cuda/module_runner.h"

namespace juliascope {
namespace {

constexpr const char* reason =
    "this build has no CUDA. On Linux with an NVIDIA driver, scripts/run fetches it.";

}  // namespace

GpuSurvey survey_gpus() {
    GpuSurvey survey;
    survey.problem = reason;
    return survey;
}

int gpu_count() {
    return 0;
}

std::unique_ptr<Gpu> open_gpu(int /*device*/) {
    throw GpuError(reason);
}

std::unique_ptr<GpuProbes> open_probes(int /*device*/) {
    throw GpuError(reason);
}

std::unique_ptr<ModuleRunner> open_module_runner(int /*device*/) {
    throw GpuError(reason);
}

GpuField field_on_gpu(Device& /*gpu*/, const Surface& /*results*/) {
    throw GpuError(reason);
}

double gpu_start_ms() {
    return 0;
}

std::optional<int> device_of_gl_context() {
    return std::nullopt;
}

std::unique_ptr<Gpu> open_interop(int /*device*/) {
    throw GpuError(reason);
}

void ProfileRange::push(const char* /*name*/) {}
void ProfileRange::pop() {}

}  // namespace juliascope
