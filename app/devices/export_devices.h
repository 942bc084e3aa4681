// The devices that the settings ask for. `auto` is CUDA for as long as that works, and then the
// CPU; a back end that was asked for by name is never swapped.
#pragma once

#include "cuda/gpu.h"
#include "render/compute/gpu_or_cpu.h"
#include "render/export/export_worker.h"

namespace juliascope {

// The reference if that is asked for, and otherwise the fast one.
std::unique_ptr<Device> open_cpu(BackendChoice backend);

// Just the GPU, unless it is of a kind that is slow in double.
std::unique_ptr<Device> with_cpu_for_double(std::unique_ptr<Gpu> gpu, std::unique_ptr<Device> cpu,
                                            std::shared_ptr<DoubleRaces> races);

class ExportDevices {
public:
    explicit ExportDevices(const ComputeSettings& settings);

    [[nodiscard]] DeviceChain& chain() { return chain_; }
    [[nodiscard]] bool on_gpu(const DeviceChain::State& state) const {
        return wants_gpu_ && state.link == 0;
    }

private:
    bool wants_gpu_;
    DeviceChain chain_;
};

// Why `auto` did not use the GPU, or nothing if it did.
std::string reason_for_cpu(const DeviceUse& use);

}  // namespace juliascope
