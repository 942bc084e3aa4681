#include "cuda/driver/driver.h"

#include <map>
#include <mutex>

#include "render/base/shared_library.h"
#include "render/base/system.h"

namespace juliascope {
namespace {

void* exported(const char* name) {
    static void* const library =
        load_shared_library(this_system == System::windows ? "nvcuda.dll" : "libcuda.so.1");
    return exported_function(library, name);
}

// Any driver with the headers' major version runs this build, so ask for that version's functions.
constexpr int least_version = CUDA_VERSION / 1000 * 1000;

Driver load_driver() {
    Driver loaded;
    const auto get_version =
        reinterpret_cast<decltype(&cuDriverGetVersion)>(exported("cuDriverGetVersion"));
    const auto get_function =
        reinterpret_cast<decltype(&cuGetProcAddress)>(exported("cuGetProcAddress_v2"));
    if (get_version == nullptr || get_version(&loaded.version) != CUDA_SUCCESS ||
        loaded.version < least_version || get_function == nullptr)
        return loaded;

    bool complete = true;
    const auto find = [&]<typename Function>(Function& function, const char* name) {
        void* address = nullptr;
        get_function(name, &address, least_version, CU_GET_PROC_ADDRESS_DEFAULT, nullptr);
        function = reinterpret_cast<Function>(address);
        complete = complete && address != nullptr;
    };
#define JULIASCOPE_FIND(name) find(loaded.name, #name);
    JULIASCOPE_DRIVER_CALLS(JULIASCOPE_FIND)
#undef JULIASCOPE_FIND
    find(loaded.gl_get_devices, "cuGLGetDevices");
    find(loaded.gl_register_buffer, "cuGraphicsGLRegisterBuffer");
    loaded.status =
        complete ? static_cast<cudaError_t>(loaded.cuInit(0)) : cudaErrorSharedObjectSymbolNotFound;
    return loaded;
}

// A device's primary context is shared by all threads, and kept until the program ends.
cudaError_t context_of(int index, CUcontext& context) {
    static std::mutex mutex;
    static std::map<int, CUcontext> contexts;
    const std::scoped_lock lock(mutex);
    CUcontext& kept = contexts[index];
    cudaError_t status = cudaSuccess;
    if (kept == nullptr) {
        CUdevice device = 0;
        status = ask(&Driver::cuDeviceGet, &device, index);
        if (status == cudaSuccess) status = ask(&Driver::cuDevicePrimaryCtxRetain, &kept, device);
    }
    context = kept;
    return status;
}

struct Current {
    int device = 0;
    bool has_context = false;
};

Current& current() {
    thread_local Current of_thread;
    return of_thread;
}

}  // namespace

const Driver& driver() {
    static const Driver loaded = load_driver();
    return loaded;
}

int current_device() {
    return current().device;
}

cudaError_t make_current(int device) {
    if (current().has_context && current().device == device) return cudaSuccess;
    CUcontext context = nullptr;
    cudaError_t status = context_of(device, context);
    if (status == cudaSuccess) status = ask(&Driver::cuCtxSetCurrent, context);
    if (status == cudaSuccess) current() = {device, true};
    return status;
}

}  // namespace juliascope
