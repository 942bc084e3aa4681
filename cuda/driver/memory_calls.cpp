// The runtime's calls for memory, OpenGL's included. Host and device share one range of addresses,
// from which the driver tells the direction of a copy.
#include "cuda/driver/driver.h"

using juliascope::ask;
using juliascope::call;
using juliascope::Driver;

namespace {

// The driver API takes a device address as an integer.
CUdeviceptr number(const void* address) {
    return reinterpret_cast<CUdeviceptr>(address);
}

CUdeviceptr* as_number(void** address) {
    return reinterpret_cast<CUdeviceptr*>(address);
}

CUgraphicsResource* as_drivers(cudaGraphicsResource_t* resources) {
    return reinterpret_cast<CUgraphicsResource*>(resources);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,readability-identifier-naming)

cudaError_t cudaMalloc(void** address, size_t bytes) {
    *address = nullptr;  // The driver, unlike the runtime, refuses to allocate nothing.
    return bytes == 0 ? cudaSuccess : call(&Driver::cuMemAlloc, as_number(address), bytes);
}

cudaError_t cudaMallocManaged(void** address, size_t bytes, unsigned flags) {
    return call(&Driver::cuMemAllocManaged, as_number(address), bytes, flags);
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* address, size_t bytes,
                                     unsigned flags) {
    return call(&Driver::cuStreamAttachMemAsync, stream, number(address), bytes, flags);
}

cudaError_t cudaFree(void* address) {
    return call(&Driver::cuMemFree, number(address));
}

cudaError_t cudaMallocHost(void** address, size_t bytes) {
    return call(&Driver::cuMemAllocHost, address, bytes);
}

cudaError_t cudaFreeHost(void* address) {
    return call(&Driver::cuMemFreeHost, address);
}

cudaError_t cudaHostRegister(void* address, size_t bytes, unsigned flags) {
    return call(&Driver::cuMemHostRegister, address, bytes, flags);
}

cudaError_t cudaHostUnregister(void* address) {
    return call(&Driver::cuMemHostUnregister, address);
}

cudaError_t cudaMemGetInfo(size_t* free_bytes, size_t* total_bytes) {
    return call(&Driver::cuMemGetInfo, free_bytes, total_bytes);
}

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind /*kind*/) {
    return call(&Driver::cuMemcpy, number(to), number(from), bytes);
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind /*kind*/,
                            cudaStream_t stream) {
    return call(&Driver::cuMemcpyAsync, number(to), number(from), bytes, stream);
}

cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                              size_t row_bytes, size_t rows, cudaMemcpyKind /*kind*/,
                              cudaStream_t stream) {
    // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): both are set next.
    CUDA_MEMCPY2D copy{};
    copy.srcMemoryType = copy.dstMemoryType = CU_MEMORYTYPE_UNIFIED;
    copy.srcDevice = number(from);
    copy.srcPitch = from_pitch;
    copy.dstDevice = number(to);
    copy.dstPitch = to_pitch;
    copy.WidthInBytes = row_bytes;
    copy.Height = rows;
    return call(&Driver::cuMemcpy2DAsync, &copy, stream);
}

cudaError_t cudaMemsetAsync(void* address, int byte, size_t bytes, cudaStream_t stream) {
    return call(&Driver::cuMemsetD8Async, number(address), static_cast<unsigned char>(byte), bytes,
                stream);
}

// These two are declared by cuda_gl_interop.h, which would bring in the system's OpenGL header.
extern "C" cudaError_t cudaGLGetDevices(unsigned* count, int* devices, unsigned room, int which) {
    return ask(&Driver::gl_get_devices, count, devices, room, which);
}

extern "C" cudaError_t cudaGraphicsGLRegisterBuffer(cudaGraphicsResource_t* resource,
                                                    unsigned buffer, unsigned flags) {
    return call(&Driver::gl_register_buffer, as_drivers(resource), buffer, flags);
}

cudaError_t cudaGraphicsUnregisterResource(cudaGraphicsResource_t resource) {
    return call(&Driver::cuGraphicsUnregisterResource, *as_drivers(&resource));
}

cudaError_t cudaGraphicsMapResources(int count, cudaGraphicsResource_t* resources,
                                     cudaStream_t stream) {
    return call(&Driver::cuGraphicsMapResources, static_cast<unsigned>(count),
                as_drivers(resources), stream);
}

cudaError_t cudaGraphicsUnmapResources(int count, cudaGraphicsResource_t* resources,
                                       cudaStream_t stream) {
    return call(&Driver::cuGraphicsUnmapResources, static_cast<unsigned>(count),
                as_drivers(resources), stream);
}

cudaError_t cudaGraphicsResourceGetMappedPointer(void** address, size_t* bytes,
                                                 cudaGraphicsResource_t resource) {
    return call(&Driver::cuGraphicsResourceGetMappedPointer, as_number(address), bytes,
                *as_drivers(&resource));
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name,readability-identifier-naming)
