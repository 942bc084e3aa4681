#include "cuda/gpu_fields.h"

#include "cuda/runtime/cuda_device.h"
#include "cuda/runtime/field_kernel.h"

namespace juliascope {

GpuField field_on_gpu(Device& gpu, const Surface& results) {
    const Launcher& launcher = dynamic_cast<CudaDevice&>(gpu).launcher();
    const auto pixels = static_cast<int>(results.size().area());
    const std::size_t bytes = results.size().area() * sizeof(double);

    // The tally of unknown values lies behind the field, which saves an allocation.
    unsigned unknown = 0;
    const std::shared_ptr<Memory> memory = gpu.memory().own_allocator(bytes + sizeof unknown);
    auto* tally = reinterpret_cast<unsigned*>(memory->address + bytes);
    launcher.fill(tally, 0, sizeof unknown);
    launcher.launch_function(field_kernel(), divide_up(pixels, field_block_threads),
                             {field_block_threads, 1}, 0, results.pixels(),
                             static_cast<unsigned>(pixels),
                             reinterpret_cast<double*>(memory->address), tally);
    launcher.copy(&unknown, tally, sizeof unknown);  // This also waits for the kernel.
    return {memory, unknown};
}

}  // namespace juliascope
