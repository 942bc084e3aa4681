#include "cuda/runtime/survey.h"

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>

#include "cuda/runtime/check.h"
#include "render/base/system.h"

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
    check_gpu_number(index, device_count());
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

int gpu_count() {
    int count = 0;
    return cudaGetDeviceCount(&count) == cudaSuccess ? count : 0;
}

// Any call into CUDA would itself cost half of the start, so this looks for the driver's files.
double gpu_start_ms() {
    const auto exists = [](const std::string& path) {
        std::error_code ignored;
        return std::filesystem::exists(path, ignored);
    };
    const char* windows = std::getenv("SystemRoot");
    const bool installed =
        this_system == System::windows
            ? windows == nullptr || exists(std::string(windows) + "/System32/nvcuda.dll")
            : exists("/dev/nvidiactl") || exists("/dev/dxg");  // The second is WSL2's.
    return installed ? 330 : 0;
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
