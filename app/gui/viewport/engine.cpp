#include "app/gui/viewport/engine.h"

#include "cuda/interop/interop.h"
#include "render/cpu/cpu_backend.h"
#include "render/cpu/reference.h"

namespace juliascope {

void Engine::configure(const EngineChoice& choice) {
    if (choice_ == choice) return;
    choice_ = choice;
    backend_ = choice.backend;
    fell_back_ = false;
    if (backend_ == BackendChoice::cpu || backend_ == BackendChoice::reference) {
        take(Path::cpu, "You chose this back end.");
        return;
    }
    try {
        gpu_ = open_gpu(choice.device ? *choice.device : device_of_gl_context().value_or(0));
        if (choice.host_copy) {
            take(Path::host_copy, "You asked for the counts to go through host memory.");
        } else {
            take(Path::interop, "The kernel writes straight into OpenGL's pixel buffer.");
        }
    } catch (const GpuError& error) {
        path_ = Path::host_copy;  // Without CUDA there is no point in trying that.
        step_down(error);
    }
}

std::unique_ptr<FrameSource> Engine::make_source() {
    for (;;) {
        try {
            switch (path_) {
                case Path::interop: return make_interop_source(gpu_->info().index);
                case Path::host_copy: return make_threaded_source(open_gpu(gpu_->info().index));
                case Path::stopped: return nullptr;
                case Path::cpu:
                    if (backend_ == BackendChoice::reference) {
                        return make_threaded_source(std::make_unique<ReferenceBackend>());
                    }
                    return make_threaded_source(std::make_unique<CpuBackend>());
            }
        } catch (const GpuError& error) {
            step_down(error);
        }
    }
}

void Engine::step_down(const GpuError& error) {
    const std::string cause = error.what();
    fell_back_ = true;
    if (path_ == Path::interop) {
        take(Path::host_copy, "No interop: " + cause);
        hint_ =
            "OpenGL may be running on another GPU. On a hybrid laptop, start with "
            "__NV_PRIME_RENDER_OFFLOAD=1 __GLX_VENDOR_LIBRARY_NAME=nvidia.";
    } else if (backend_ == BackendChoice::cuda) {
        take(Path::stopped, "Cannot use the cuda back end: " + cause);
    } else {
        take(Path::cpu, "No GPU: " + cause);
    }
}

std::string Engine::title() const {
    switch (path_) {
        case Path::interop: return "CUDA with OpenGL interop";
        case Path::host_copy: return "CUDA with a host copy";
        case Path::cpu: return backend_ == BackendChoice::reference ? "CPU, reference loop" : "CPU";
        case Path::stopped: break;
    }
    return "Stopped";
}

void Engine::take(Path path, std::string reason) {
    path_ = path;
    reason_ = std::move(reason);
    hint_.clear();
    if (path == Path::cpu || path == Path::stopped) gpu_.reset();
    ++generation_;
}

}  // namespace juliascope
