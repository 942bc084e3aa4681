#include "cuda/interop/interop.h"

// GLAD must come before CUDA's header, which would otherwise include the system's gl.h.
#include <glad/gl.h>

#include <cuda_gl_interop.h>

#include <map>

#include "cuda/runtime/cuda_device.h"
#include "render/gl/pixel_buffer.h"

namespace juliascope {
namespace {

using Registration = Owned<cudaGraphicsResource_t, cudaGraphicsUnregisterResource>;

// While this lives the buffer is CUDA's, and OpenGL must leave it alone.
class MappedBuffer {
public:
    MappedBuffer(cudaGraphicsResource_t resource, cudaStream_t stream)
        : resource_(resource), stream_(stream) {
        check(cudaGraphicsMapResources(1, &resource_, stream_), "mapping the pixel buffer");
    }
    MappedBuffer(const MappedBuffer&) = delete;
    MappedBuffer& operator=(const MappedBuffer&) = delete;
    ~MappedBuffer() { cudaGraphicsUnmapResources(1, &resource_, stream_); }

    // This can differ from one mapping to the next.
    [[nodiscard]] void* address() const {
        void* memory = nullptr;
        std::size_t bytes = 0;
        check(cudaGraphicsResourceGetMappedPointer(&memory, &bytes, resource_),
              "mapping the pixel buffer");
        return memory;
    }

private:
    cudaGraphicsResource_t resource_;
    cudaStream_t stream_;
};

class InteropDevice final : public CudaDevice {
public:
    explicit InteropDevice(int device) : CudaDevice(device) {
        registration_of(allocate_pixel_buffer(4096));  // A machine without interop fails here.
    }

    Timing advance(const Surface& out, Progress& progress, double ms) override {
        const ProfileRange range("interop frame");
        return with_mapped(
            out, [&](const Surface& mapped) { return CudaDevice::advance(mapped, progress, ms); });
    }

    Timing paint(const Painting& painting, const Surface& samples, const Patch& patch,
                 const Surface& colours, const ComputeSettings& settings) override {
        return with_mapped(samples, [&](const Surface& from) {
            return with_mapped(colours, [&](const Surface& to) {
                return CudaDevice::paint(painting, from, patch, to, settings);
            });
        });
    }
    [[nodiscard]] bool paints_from_screen_memory() const override { return true; }

    Histogram histogram(const Job& job, const Surface& results) override {
        return with_mapped(
            results, [&](const Surface& mapped) { return CudaDevice::histogram(job, mapped); });
    }

private:
    // Calls `work` with the surface as CUDA can see it.
    template <typename Work>
    std::invoke_result_t<Work, Surface> with_mapped(const Surface& surface, Work work) {
        if (surface.place() != Place::opengl) return work(surface);
        const MappedBuffer buffer(registration_of(surface.memory()), launcher().stream());
        return work(surface.seen_at(Place::cuda, buffer.address()));
    }

    // Registering is slow, so a buffer stays registered for as long as a surface has it.
    cudaGraphicsResource_t registration_of(const std::shared_ptr<Memory>& memory) {
        launcher().select_device();
        if (!registrations_.contains(memory)) {
            std::erase_if(registrations_,
                          [](const auto& entry) { return entry.first.use_count() == 1; });
            // Not write-discard: a slow frame is filled in over several mappings.
            registrations_.emplace(
                memory, create<Registration>("sharing the pixel buffer", [&](auto* resource) {
                    return cudaGraphicsGLRegisterBuffer(resource, PixelBuffer::of(*memory).name(),
                                                        cudaGraphicsRegisterFlagsNone);
                }));
        }
        return registrations_.at(memory).get();
    }

    // An entry lets go of its registration before its buffer.
    std::map<std::shared_ptr<Memory>, Registration> registrations_;
};

}  // namespace

std::optional<int> device_of_gl_context() {
    unsigned count = 0;
    int device = 0;
    const cudaError_t status = cudaGLGetDevices(&count, &device, 1, cudaGLDeviceListAll);
    cudaGetLastError();  // Or the next, unrelated check would report it.
    return status == cudaSuccess && count > 0 ? std::optional(device) : std::nullopt;
}

std::unique_ptr<Device> open_interop(int device) {
    return std::make_unique<InteropDevice>(device);
}

}  // namespace juliascope
