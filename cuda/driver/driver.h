// NVIDIA's driver, loaded while the program runs.
//
// This folder stands in for CUDA's runtime library where that cannot be linked, as with MinGW. It
// has just the calls that the rest of cuda/ makes, each written with the driver API. Every error
// code, flag and attribute that is passed through has the same number in both APIs.
#pragma once

#include <cuda.h>
#include <cuda_runtime_api.h>

// cuda.h renames some of these by macros, as cuMemAlloc to cuMemAlloc_v2.
// clang-format off
#define JULIASCOPE_DRIVER_CALLS(X) \
    X(cuInit) X(cuGetErrorString) X(cuDeviceGet) X(cuDeviceGetCount) X(cuDeviceGetName) \
    X(cuDeviceGetAttribute) X(cuDeviceTotalMem) X(cuDevicePrimaryCtxRetain) X(cuCtxSetCurrent) \
    X(cuStreamCreate) X(cuStreamDestroy) X(cuStreamSynchronize) X(cuStreamAttachMemAsync) \
    X(cuEventCreate) X(cuEventDestroy) X(cuEventRecord) X(cuEventSynchronize) X(cuEventElapsedTime) \
    X(cuMemAlloc) X(cuMemAllocManaged) X(cuMemAllocHost) X(cuMemFree) X(cuMemFreeHost) \
    X(cuMemHostRegister) X(cuMemHostUnregister) X(cuMemGetInfo) \
    X(cuMemcpy) X(cuMemcpyAsync) X(cuMemcpy2DAsync) X(cuMemsetD8Async) \
    X(cuLibraryLoadData) X(cuLibraryUnload) X(cuLibraryGetKernel) X(cuKernelGetFunction) \
    X(cuFuncGetAttribute) X(cuOccupancyMaxActiveBlocksPerMultiprocessor) X(cuLaunchKernel) \
    X(cuStreamBeginCapture) X(cuStreamEndCapture) X(cuGraphInstantiateWithFlags) X(cuGraphLaunch) \
    X(cuGraphDestroy) X(cuGraphExecDestroy) \
    X(cuGraphicsMapResources) X(cuGraphicsUnmapResources) X(cuGraphicsUnregisterResource) \
    X(cuGraphicsResourceGetMappedPointer)
// clang-format on

namespace juliascope {

// The driver API. Call its functions only if `status` is success, or cuGetErrorString if not null.
struct Driver {
    int version = 0;  // The newest CUDA that it runs, such as 12040, or 0 if it is not installed.
    cudaError_t status = cudaErrorInsufficientDriver;

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member.
#define JULIASCOPE_MEMBER(name) decltype(&::name) name = nullptr;
    JULIASCOPE_DRIVER_CALLS(JULIASCOPE_MEMBER)
#undef JULIASCOPE_MEMBER

    // Declared here, since cudaGL.h would bring in the system's OpenGL header.
    CUresult (*gl_get_devices)(unsigned*, CUdevice*, unsigned, int) = nullptr;
    CUresult (*gl_register_buffer)(CUgraphicsResource*, unsigned, unsigned) = nullptr;
};

// The first call loads and initialises the driver.
const Driver& driver();

// The calling thread's device, which is 0 at first.
int current_device();
cudaError_t make_current(int device);

// Calls a function that needs no device.
template <typename Function, typename... Arguments>
cudaError_t ask(Function Driver::*function, Arguments... arguments) {
    if (driver().status != cudaSuccess) return driver().status;
    return static_cast<cudaError_t>((driver().*function)(arguments...));
}

// Calls a function on the calling thread's device.
template <typename Function, typename... Arguments>
cudaError_t call(Function Driver::*function, Arguments... arguments) {
    const cudaError_t status = make_current(current_device());
    return status != cudaSuccess ? status : ask(function, arguments...);
}

}  // namespace juliascope
