#include "app/gui/picture/window_devices.h"

#include "app/devices/export_devices.h"
#include "app/gui/background/background_device.h"
#include "app/gui/platform/window.h"
#include "cuda/interop/interop.h"
#include "render/base/stopwatch.h"
#include "render/base/system.h"
#include "render/gl/pixel_buffer.h"

namespace juliascope {
namespace {

std::unique_ptr<Device> in_background(std::unique_ptr<Device> device) {
    return std::make_unique<BackgroundDevice>(std::move(device), Window::wake);
}

std::unique_ptr<Device> open_path(Path path, BackendChoice backend, int gpu,
                                  const std::shared_ptr<DoubleRaces>& races) {
    if (path == Path::cpu) return in_background(open_cpu(backend));
    if (path == Path::interop)
        return with_cpu_for_double(open_interop(gpu), in_background(open_cpu(backend)), races);
    return in_background(with_cpu_for_double(open_gpu(gpu), open_cpu(backend), races));
}

}  // namespace

void WindowDevices::configure(const DeviceChoice& choice) {
    if (choice_ == choice) return;
    choice_ = choice;
    const bool wants_gpu = may_use_gpu(choice.backend);
    int gpu = 0;
    if (wants_gpu) gpu = choice.device ? *choice.device : device_of_gl_context().value_or(0);

    paths_.clear();
    std::vector<DeviceChain::Link> links;
    const auto races = std::make_shared<DoubleRaces>();
    const auto add = [&](Path path) {
        paths_.push_back(path);
        links.push_back(
            {"the cuda back end", [=] { return open_path(path, choice.backend, gpu, races); }});
    };
    if (wants_gpu && !choice.host_copy) add(Path::interop);
    if (wants_gpu) add(Path::host_copy);
    if (choice.backend != BackendChoice::cuda) add(Path::cpu);
    paths_.push_back(Path::stopped);
    chain_.reset(std::move(links));

    gpu_.reset();
    try {
        if (wants_gpu) gpu_ = open_gpu(gpu);
    } catch (const GpuError& error) {
        while (path() < Path::cpu) step_down(error);
    }
}

ViewportHost WindowDevices::host() {
    return {chain_, allocate_pixel_buffer, Window::wake,
            [since = Stopwatch()] { return since.elapsed_ms(); }};
}

std::string WindowDevices::title() const {
    switch (path()) {
        case Path::interop: return "CUDA with OpenGL interop";
        case Path::host_copy: return "CUDA with a host copy";
        case Path::cpu:
            return choice_->backend == BackendChoice::reference ? "CPU, reference loop" : "CPU";
        case Path::stopped: break;
    }
    return "Stopped";
}

std::string WindowDevices::reason() const {
    const std::string cause = chain_.state().cause;
    switch (path()) {
        case Path::interop: return "The kernel writes straight into OpenGL's pixel buffer.";
        case Path::host_copy:
            return fell_back() ? "No interop: " + cause
                               : "You asked for the counts to go through host memory.";
        case Path::cpu: return fell_back() ? "No GPU: " + cause : "You chose this back end.";
        case Path::stopped: break;
    }
    return "Cannot use the cuda back end: " + cause;
}

std::string WindowDevices::hint() const {
    if (path() != Path::host_copy || !fell_back()) return "";
    if (this_system == System::windows) {
        return "OpenGL may be running on another GPU. In Windows' graphics settings, choose High "
               "performance for juliascope.exe.";
    }
    return "OpenGL may be running on another GPU. On a hybrid laptop, start with "
           "__NV_PRIME_RENDER_OFFLOAD=1 __GLX_VENDOR_LIBRARY_NAME=nvidia.";
}

}  // namespace juliascope
