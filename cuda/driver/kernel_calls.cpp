// The runtime's calls for loading and launching kernels.
#include <map>
#include <mutex>

#include "cuda/driver/driver.h"
#include "cuda/driver/packed_kernels.h"

using juliascope::call;
using juliascope::Driver;

namespace {

cudaError_t load_library(CUlibrary* library, const void* image) {
    return call(&Driver::cuLibraryLoadData, library, image, nullptr, nullptr, 0U, nullptr, nullptr,
                0U);
}

// Each fatbin is loaded when it is first needed, for all devices, and is kept.
cudaError_t unpack(const juliascope::PackedKernel& packed, CUkernel& kernel) {
    static std::mutex mutex;
    static std::map<const char*, CUlibrary> libraries;
    const std::scoped_lock lock(mutex);
    CUlibrary& library = libraries[packed.fatbin];
    if (library == nullptr) {
        if (const cudaError_t status = load_library(&library, packed.fatbin)) return status;
    }
    return call(&Driver::cuLibraryGetKernel, &kernel, library, packed.symbol);
}

// `address` is that of a built-in kernel, or is a handle from cudaLibraryGetKernel.
cudaError_t function_at(const void* address, CUfunction& function) {
    auto* kernel = static_cast<CUkernel>(const_cast<void*>(address));
    for (const juliascope::PackedKernel& packed : juliascope::packed_kernels()) {
        if (&packed != address) continue;
        if (const cudaError_t status = unpack(packed, kernel)) return status;
    }
    return call(&Driver::cuKernelGetFunction, &function, kernel);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

// Fills in only the attributes that Launcher reads.
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* address) {
    CUfunction function = nullptr;
    if (const cudaError_t status = function_at(address, function)) return status;
    if (const cudaError_t status = call(&Driver::cuFuncGetAttribute, &attributes->numRegs,
                                        CU_FUNC_ATTRIBUTE_NUM_REGS, function))
        return status;
    return call(&Driver::cuFuncGetAttribute, &attributes->maxThreadsPerBlock,
                CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, function);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* address,
                                                          int threads, size_t shared_bytes) {
    CUfunction function = nullptr;
    if (const cudaError_t status = function_at(address, function)) return status;
    return call(&Driver::cuOccupancyMaxActiveBlocksPerMultiprocessor, blocks, function, threads,
                shared_bytes);
}

cudaError_t cudaLaunchKernel(const void* address, dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes, cudaStream_t stream) {
    CUfunction function = nullptr;
    if (const cudaError_t status = function_at(address, function)) return status;
    return call(&Driver::cuLaunchKernel, function, grid.x, grid.y, grid.z, block.x, block.y,
                block.z, static_cast<unsigned>(shared_bytes), stream, arguments, nullptr);
}

#if CUDART_VERSION >= 12080
// No caller gives options.
cudaError_t cudaLibraryLoadData(cudaLibrary_t* library, const void* image, cudaJitOption* /*jit*/,
                                void** /*jit_values*/, unsigned jit_count,
                                cudaLibraryOption* /*options*/, void** /*values*/, unsigned count) {
    return jit_count + count > 0 ? cudaErrorNotSupported : load_library(library, image);
}

cudaError_t cudaLibraryGetKernel(cudaKernel_t* kernel, cudaLibrary_t library, const char* name) {
    return call(&Driver::cuLibraryGetKernel, kernel, library, name);
}

cudaError_t cudaLibraryUnload(cudaLibrary_t library) {
    return call(&Driver::cuLibraryUnload, library);
}
#endif

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
