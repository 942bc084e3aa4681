#include "cuda/interop/interop.h"

// GLAD must come before CUDA's header, which would otherwise include the system's gl.h.
#include <glad/gl.h>

#include <cuda_gl_interop.h>

#include <map>

#include "cuda/runtime/workbench.h"
#include "render/base/stopwatch.h"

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

class CudaInterop final : public InteropTarget {
public:
    explicit CudaInterop(int device) : bench_(device) {}

    void attach(unsigned gl_buffer) override {
        launcher_.select_device();
        // Not write-discard: a slow frame is filled in over several mappings.
        registrations_[gl_buffer] =
            create<Registration>("sharing the pixel buffer", [&](auto* resource) {
                return cudaGraphicsGLRegisterBuffer(resource, gl_buffer,
                                                    cudaGraphicsRegisterFlagsNone);
            });
    }

    void detach(unsigned gl_buffer) override { registrations_.erase(gl_buffer); }

    void start(const Job& job, const LaunchSettings& launch) override {
        launcher_.select_device();
        job_ = job;
        work_ = &bench_.series_for(job).start(job, launch);
    }

    FinishedRows advance(unsigned gl_buffer, double ms) override {
        const ProfileRange range("interop frame");
        const Stopwatch stopwatch;
        launcher_.select_device();
        const MappedBuffer buffer(registrations_.at(gl_buffer).get(), launcher_.stream());
        const Pixels out = results_in(buffer.address(), job_.size(), true);
        do {
            work_->step(out);
        } while (!work_->done() && stopwatch.elapsed_ms() < ms);
        if (work_->done()) histogram_ = bench_.histogram(job_, out.counts);
        return work_->rows();
    }

    [[nodiscard]] Timing timing() const override { return work_->timing(); }

    [[nodiscard]] const Histogram& histogram() const override { return histogram_; }

private:
    Workbench bench_;
    Launcher& launcher_ = bench_.launcher;
    CutJob* work_ = nullptr;
    std::map<unsigned, Registration> registrations_;
    Job job_;
    Histogram histogram_{};
};

}  // namespace

std::optional<int> device_of_gl_context() {
    unsigned count = 0;
    int device = 0;
    const cudaError_t status = cudaGLGetDevices(&count, &device, 1, cudaGLDeviceListAll);
    cudaGetLastError();  // Or the next, unrelated check would report it.
    return status == cudaSuccess && count > 0 ? std::optional(device) : std::nullopt;
}

std::unique_ptr<InteropTarget> open_interop(int device) {
    return std::make_unique<CudaInterop>(device);
}

}  // namespace juliascope
