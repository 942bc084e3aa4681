// Answers as NVIDIA's driver would on a machine with one GPU, up to the point where a kernel would
// run. It checks that each kernel that is asked for is in its fatbin. DRIVER_VERSION sets its
// version. With DRIVER_TIMED_OUT, it answers a student's kernel with the error of the display's
// watchdog.
#include <cuda.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string_view>

namespace {

bool times_out() {
    return std::getenv("DRIVER_TIMED_OUT") != nullptr;
}

CUresult unsupported() {
    return CUDA_ERROR_NOT_SUPPORTED;
}

CUresult nothing_to_do() {
    return CUDA_SUCCESS;
}

template <typename T, int value>
CUresult give(T* result) {
    *result = value;
    return CUDA_SUCCESS;
}

CUresult give_handle(const void** handle) {
    *handle = "handle";
    return CUDA_SUCCESS;
}

CUresult name(char* text, int room) {
    std::strncpy(text, "Stand-in GPU", static_cast<std::size_t>(room));
    return CUDA_SUCCESS;
}

CUresult attribute(int* value, CUdevice_attribute which) {
    *value = which == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR ? 8 : 6;
    return CUDA_SUCCESS;
}

CUresult load(const void** library, const void* image) {
    *library = image;
    if (std::memcmp(image, "\x50\xed\x55\xba", 4) == 0) return CUDA_SUCCESS;
    return times_out() ? CUDA_ERROR_LAUNCH_TIMEOUT : CUDA_ERROR_INVALID_IMAGE;
}

// So the program hears of a card that it has no code for, but only by way of a sound fatbin.
CUresult kernel(const void** /*kernel*/, const char* fatbin, const char* symbol) {
    if (times_out()) return CUDA_SUCCESS;
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, fatbin + 8, sizeof bytes);
    return std::string_view(fatbin, bytes).find(symbol) != std::string_view::npos
               ? CUDA_ERROR_NO_BINARY_FOR_GPU
               : CUDA_ERROR_NOT_FOUND;
}

template <typename Function>
void* address(Function* function) {
    return reinterpret_cast<void*>(function);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
CUresult cuDriverGetVersion(int* version) {
    const char* text = std::getenv("DRIVER_VERSION");
    *version = text != nullptr ? static_cast<int>(std::strtol(text, nullptr, 10)) : CUDA_VERSION;
    return CUDA_SUCCESS;
}

CUresult cuGetProcAddress(const char* symbol, void** function, int /*version*/,
                          cuuint64_t /*flags*/, CUdriverProcAddressQueryResult* /*status*/) {
    const std::map<std::string_view, void*> known{
        {"cuInit", address(nothing_to_do)},
        {"cuDeviceGetCount", address(give<int, 1>)},
        {"cuDeviceGet", address(give<int, 0>)},
        {"cuDeviceGetName", address(name)},
        {"cuDeviceGetAttribute", address(attribute)},
        {"cuDeviceTotalMem", address(give<std::size_t, 1 << 30>)},
        {"cuDevicePrimaryCtxRetain", address(give_handle)},
        {"cuCtxSetCurrent", address(nothing_to_do)},
        {"cuStreamCreate", address(give_handle)},
        {"cuEventCreate", address(give_handle)},
        {"cuKernelGetFunction", address(give_handle)},
        {"cuFuncGetAttribute", address(give<int, 32>)},
        {"cuLibraryLoadData", address(load)},
        {"cuLibraryGetKernel", address(kernel)}};
    *function = known.contains(symbol) ? known.at(symbol) : address(unsupported);
    return CUDA_SUCCESS;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
