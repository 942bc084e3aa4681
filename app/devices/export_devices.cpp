#include "app/devices/export_devices.h"

#include "render/cpu/cpu_device.h"
#include "render/cpu/machine.h"
#include "render/cpu/scalar_device.h"

namespace juliascope {

std::unique_ptr<Device> open_cpu(BackendChoice backend) {
    if (backend == BackendChoice::reference) return std::make_unique<ScalarDevice>();
    return std::make_unique<CpuDevice>();
}

std::unique_ptr<Device> with_cpu_for_double(std::unique_ptr<Gpu> gpu, std::unique_ptr<Device> cpu,
                                            std::shared_ptr<DoubleRaces> races) {
    // Data-centre cards state 2 or 3, and consumer cards 16 to 64.
    if (gpu->info().float_to_double_ratio < 8) return gpu;
    return std::make_unique<GpuOrCpu>(std::move(gpu), std::move(cpu), std::move(races));
}

ExportDevices::ExportDevices(const ComputeSettings& settings)
    : wants_gpu_(may_use_gpu(settings.backend)) {
    std::vector<DeviceChain::Link> links;
    if (wants_gpu_) {
        const auto open = [device = settings.device.value_or(0),
                           races = std::make_shared<DoubleRaces>(thread_count(settings.threads))] {
            return with_cpu_for_double(open_gpu(device), std::make_unique<CpuDevice>(), races);
        };
        links.push_back(
            {"--backend cuda", open, settings.leaves_device_open() ? gpu_start_ms() : 0});
    }
    if (settings.backend != BackendChoice::cuda)
        links.push_back({"the CPU", [backend = settings.backend] { return open_cpu(backend); }});
    chain_.reset(std::move(links));
}

std::string reason_for_cpu(const DeviceUse& use) {
    const DeviceChain::State& state = use.chain;
    if (use.left_to_cpu && state.link == 0)
        return "it is faster in double than this GPU. For the GPU, add --backend cuda.";
    return state.waiting_ms ? "this job is too short to be worth starting CUDA for. For the GPU, "
                              "add --backend cuda."
                            : state.cause;
}

}  // namespace juliascope
