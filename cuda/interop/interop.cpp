#include "cuda/interop/interop.h"

// GLAD must come before CUDA's header, which would otherwise include the system's gl.h.
#include <glad/gl.h>

#include <cuda_gl_interop.h>

#include <map>

#include "cuda/interop/round_trip.h"
#include "cuda/runtime/cuda_device.h"
#include "render/gl/pixel_buffer.h"

namespace juliascope {
namespace {

using Registration = Owned<cudaGraphicsResource_t, cudaGraphicsUnregisterResource>;

// While this lives the buffers are CUDA's, and OpenGL must leave them alone. Each mapping hands the
// GPU over and back, which takes 0.3 ms, so buffers that are needed together are mapped together.
class Mapping {
public:
    Mapping(std::vector<cudaGraphicsResource_t> resources, cudaStream_t stream)
        : resources_(std::move(resources)), stream_(stream) {
        if (count() > 0)
            check(cudaGraphicsMapResources(count(), resources_.data(), stream_),
                  "mapping the pixel buffer");
    }
    Mapping(const Mapping&) = delete;
    Mapping& operator=(const Mapping&) = delete;
    ~Mapping() {
        if (count() > 0) cudaGraphicsUnmapResources(count(), resources_.data(), stream_);
    }

private:
    [[nodiscard]] int count() const { return static_cast<int>(resources_.size()); }

    std::vector<cudaGraphicsResource_t> resources_;
    cudaStream_t stream_;
};

// The address can differ from one mapping to the next.
std::byte* mapped_address(cudaGraphicsResource_t resource) {
    void* address = nullptr;
    std::size_t bytes = 0;
    check(cudaGraphicsResourceGetMappedPointer(&address, &bytes, resource),
          "mapping the pixel buffer");
    return static_cast<std::byte*>(address);
}

class InteropDevice final : public CudaDevice {
public:
    explicit InteropDevice(int device) : CudaDevice(device) {
        registration_of(allocate_pixel_buffer(4096));  // A machine without interop fails here.
    }

    Timing advance(const Surface& out, Progress& progress, double ms) override {
        const ProfileRange range("interop frame");
        const Mapping mapping = map({&out});
        return CudaDevice::advance(as_mapped(out), progress, ms);
    }

    Painter& painter() override { return mapping_painter_; }

private:
    // The device's CudaPainter, with the pixel buffers mapped while it works.
    struct MappingPainter final : Painter {
        explicit MappingPainter(InteropDevice& owner)
            : device(owner), inner(owner.CudaDevice::painter()) {}

        Timing paint(const Painting& painting, const Surface& samples, const Patch& patch,
                     const Surface& colours, const ComputeSettings& settings) override {
            const Mapping mapping = device.map({&samples, &colours});
            return inner.paint(painting, device.as_mapped(samples), patch,
                               device.as_mapped(colours), settings);
        }
        Histogram histogram(const Job& job, const Surface& results) override {
            const Mapping mapping = device.map({&results});
            return inner.histogram(job, device.as_mapped(results));
        }
        [[nodiscard]] bool paints_from_screen_memory() const override { return true; }
        [[nodiscard]] std::size_t samples_at_a_time(
            const ComputeSettings& settings) const override {
            return inner.samples_at_a_time(settings);
        }

        InteropDevice& device;
        Painter& inner;
    };

    // Maps those of the surfaces that lie in OpenGL's memory.
    Mapping map(std::initializer_list<const Surface*> surfaces) {
        std::vector<cudaGraphicsResource_t> resources;
        for (const Surface* surface : surfaces) {
            if (surface->place() == Place::opengl)
                resources.push_back(registration_of(surface->memory()));
        }
        return {std::move(resources), launcher().stream()};
    }

    Surface as_mapped(const Surface& surface) {
        if (surface.place() != Place::opengl) return surface;
        return surface.seen_at(Place::cuda, mapped_address(registration_of(surface.memory())));
    }

    // Registering is slow, so a buffer stays registered for as long as a surface has it.
    cudaGraphicsResource_t registration_of(const std::shared_ptr<Memory>& memory) {
        launcher().select_device();
        if (!registrations_.contains(memory)) {
            std::erase_if(registrations_,
                          [](const auto& entry) { return entry.first.use_count() == 1; });
            registrations_.emplace(memory, share(PixelBuffer::of(*memory)));
        }
        return registrations_.at(memory).get();
    }

    Registration share(const PixelBuffer& buffer) {
        // Not write-discard: a slow frame is filled in over several mappings.
        auto registration = create<Registration>("sharing the pixel buffer", [&](auto* resource) {
            return cudaGraphicsGLRegisterBuffer(resource, buffer.name(),
                                                cudaGraphicsRegisterFlagsNone);
        });
        // Every call can succeed while nothing arrives, which would give a wrong picture.
        const auto write = [&](std::size_t offset, std::span<const std::byte> bytes) {
            const Mapping mapping({registration.get()}, launcher().stream());
            launcher().copy(mapped_address(registration.get()) + offset, bytes.data(),
                            bytes.size());
        };
        if (!sees_what_is_written(buffer, write))
            throw GpuError("OpenGL does not see what CUDA writes into its pixel buffer.");
        return registration;
    }

    // A pair destroys its second member first, so a buffer is unregistered before it is freed.
    std::map<std::shared_ptr<Memory>, Registration> registrations_;
    MappingPainter mapping_painter_{*this};
};

}  // namespace

std::optional<int> device_of_gl_context() {
    unsigned count = 0;
    int device = 0;
    const cudaError_t status = cudaGLGetDevices(&count, &device, 1, cudaGLDeviceListAll);
    cudaGetLastError();  // Or the next, unrelated check would report it.
    return status == cudaSuccess && count > 0 ? std::optional(device) : std::nullopt;
}

std::unique_ptr<Gpu> open_interop(int device) {
    return std::make_unique<InteropDevice>(device);
}

}  // namespace juliascope
