#include "cuda/runtime/survey.h"

#include <fmt/core.h>

#include <filesystem>

#include "cuda/runtime/check.h"
#include "render/base/error.h"

namespace juliascope {
namespace {

std::string version_text(int version) {
    return version == 0 ? "" : fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

int device_count() {
    int count = 0;
    cudaError_t status = cudaGetDeviceCount(&count);
    if (status == cudaSuccess && count == 0) status = cudaErrorNoDevice;
    if (status != cudaSuccess) throw GpuError(explain(status));
    return count;
}

}  // namespace

GpuInfo describe_device(int index) {
    if (const int count = device_count(); index >= count) {
        throw InputError(fmt::format("there is no device {}. This machine has {}, numbered from 0.",
                                     index, count));
    }
    cudaDeviceProp properties{};
    check(cudaGetDeviceProperties(&properties, index), "describing the GPU");
    // CUDA 13 took these out of cudaDeviceProp.
    const auto attribute = [&](cudaDeviceAttr which) {
        int value = 0;
        check(cudaDeviceGetAttribute(&value, which, index), "describing the GPU");
        return value;
    };
    return {index,
            properties.name,
            fmt::format("sm_{}{}", properties.major, properties.minor),
            properties.multiProcessorCount,
            properties.maxThreadsPerMultiProcessor,
            properties.totalGlobalMem,
            attribute(cudaDevAttrSingleToDoublePrecisionPerfRatio),
            attribute(cudaDevAttrKernelExecTimeout) != 0};
}

// Any call into CUDA would itself cost half of that, so this looks for the driver's device files.
double gpu_start_ms() {
#ifdef __linux__
    std::error_code ignored;
    if (!std::filesystem::exists("/dev/nvidiactl", ignored) &&
        !std::filesystem::exists("/dev/dxg", ignored))  // Under WSL2.
        return 0;
#endif
    return 330;
}

GpuSurvey survey_gpus() {
    GpuSurvey survey;
    survey.toolkit = version_text(CUDART_VERSION);
    survey.architectures = JULIASCOPE_CUDA_ARCHITECTURES;
    int driver = 0;
    cudaDriverGetVersion(&driver);
    survey.driver = version_text(driver);
    try {
        for (int index = 0, count = device_count(); index < count; ++index) {
            survey.devices.push_back(describe_device(index));
        }
    } catch (const GpuError& error) {
        survey.problem = error.what();
    }
    return survey;
}

}  // namespace juliascope
