#include "cuda/runtime/check.h"

#include <fmt/format.h>

#include "cuda/gpu.h"
#include "cuda/launch/missing_code.h"

namespace juliascope {
namespace {

int current_architecture() {
    int device = 0;
    int major = 0;
    int minor = 0;
    cudaGetDevice(&device);
    cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device);
    cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, device);
    return 10 * major + minor;
}

}  // namespace

std::string explain(cudaError_t status) {
    int driver = 0;
    switch (status) {
        case cudaErrorInsufficientDriver:
            cudaDriverGetVersion(&driver);
            if (driver == 0) return "no NVIDIA driver is installed.";
            return fmt::format(
                "the NVIDIA driver runs CUDA {}, but this build needs {}. Update the driver to "
                "version {} or later{}.",
                driver / 1000, CUDART_VERSION / 1000, CUDART_VERSION < 13000 ? 525 : 580,
                // No toolkit before 12 can build the program.
                driver / 1000 == 12 && CUDART_VERSION >= 13000
                    ? ", or delete the build folder and let scripts/run fetch CUDA 12"
                    : "");
        case cudaErrorNoDevice: return "the NVIDIA driver finds no GPU that it may use.";
        case cudaErrorNoKernelImageForDevice:
            return advice_for_missing_code(current_architecture(), CUDART_VERSION / 1000);
        case cudaErrorUnsupportedPtxVersion:
            return "the driver is too old to compile this build's code for this GPU. Update the "
                   "driver, or build again on this machine.";
        case cudaErrorMemoryAllocation: return "the GPU is out of memory.";
        case cudaErrorLaunchTimeout: return "the display's watchdog stopped a kernel.";
        default:
            return fmt::format("{} (error {}).", cudaGetErrorString(status),
                               static_cast<int>(status));
    }
}

void check(cudaError_t status, const char* doing) {
    if (status == cudaSuccess) return;
    cudaGetLastError();  // Or the next, unrelated check would report it again.
    const std::string message = fmt::format("CUDA failed while {}: {}", doing, explain(status));
    if (status == cudaErrorLaunchTimeout) throw WatchdogError(message);
    throw GpuError(message, status == cudaErrorMemoryAllocation);
}

}  // namespace juliascope
