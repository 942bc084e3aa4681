#include "app/gui/picture/window_devices.h"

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

}  // namespace

void WindowDevices::configure(const DeviceChoice& choice) {
    if (choice_ == choice) return;
    choice_ = choice;
    ComputeSettings settings;
    settings.backend = choice.backend;
    if (may_use_gpu(choice.backend))
        settings.devices = {choice.gpus.empty() ? device_of_gl_context().value_or(0)
                                                : choice.gpus.front()};

    // Only interop must stay on the window's thread, where it works a slice of time at a time.
    Hardware hardware = this_machine();
    hardware.open_cpu = [](BackendChoice backend) {
        return in_background(Engine::open_cpu(backend));
    };
    hardware.open_gpu = [](int gpu) { return in_background(Engine::open_gpu(gpu)); };
    if (!choice.host_copy) hardware.open_interop = open_interop;
    engine_.configure(settings, hardware);

    gpu_.reset();
    try {
        if (!settings.devices.empty()) gpu_ = Engine::open_gpu(settings.devices.front());
    } catch (const GpuError& error) {
        while (path() < Path::cpu) step_down(error);
    }
}

void WindowDevices::step_down(const GpuError& error) {
    if (const Links links = engine_.chain().working(); !links.empty())
        engine_.chain().fail(*links.front(), error);
}

Path WindowDevices::path() const {
    const Links links = engine_.chain().working();
    if (links.empty()) return Path::stopped;
    return links.front()->interop ? Path::interop
           : links.front()->gpu   ? Path::host_copy
                                  : Path::cpu;
}

ViewportHost WindowDevices::host() {
    return {engine_.chain(), allocate_pixel_buffer, Window::wake,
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
    const std::string cause = fell_back() ? engine_.chain().failures().back().cause : "";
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
