#include "app/devices/export_devices.h"

#include "cuda/gpu.h"
#include "render/cpu/cpu_device.h"
#include "render/cpu/reference.h"

namespace juliascope {

std::unique_ptr<Device> open_cpu(BackendChoice backend) {
    if (backend == BackendChoice::reference) return std::make_unique<ReferenceDevice>();
    return std::make_unique<CpuDevice>();
}

ExportDevices::ExportDevices(const ComputeSettings& settings)
    : wants_gpu_(may_use_gpu(settings.backend)) {
    std::vector<DeviceChain::Link> links;
    if (wants_gpu_) {
        // Who names a GPU, a kernel or a launch shape wants to see it used.
        const bool may_pass_over = settings.backend == BackendChoice::automatic &&
                                   !settings.device && !settings.names_a_launch;
        links.push_back({"--backend cuda",
                         [device = settings.device.value_or(0)] { return open_gpu(device); },
                         may_pass_over ? gpu_start_ms() : 0});
    }
    if (settings.backend != BackendChoice::cuda)
        links.push_back({"the CPU", [backend = settings.backend] { return open_cpu(backend); }});
    chain_.reset(std::move(links));
}

std::string reason_for_cpu(const DeviceChain::State& state) {
    return state.waiting_ms ? "this job is too short to be worth starting CUDA for. For the GPU, "
                              "add --backend cuda."
                            : state.cause;
}

}  // namespace juliascope
