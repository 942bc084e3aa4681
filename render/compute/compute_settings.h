// How a picture is computed. No choice here changes a count, except a teaching kernel that rounds
// in its own way; see Role in cuda/launch/kernel_info.h.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "render/base/size.h"

namespace juliascope {

enum class BackendChoice { automatic, cuda, cpu, reference };
constexpr std::array<std::string_view, 4> backend_names{"auto", "cuda", "cpu", "reference"};

constexpr std::string_view name_of(BackendChoice backend) {
    return backend_names.at(static_cast<std::size_t>(backend));
}

constexpr bool may_use_gpu(BackendChoice backend) {
    return backend == BackendChoice::automatic || backend == BackendChoice::cuda;
}

constexpr int max_threads = 1024;

struct LaunchSettings {
    std::string kernel = "tuned";
    std::optional<Size> block;  // Threads in a block. None: the kernel's own choice.
    int grid = 0;               // Blocks in a launch. 0: the kernel's own choice.

    bool operator==(const LaunchSettings&) const = default;
};

struct ComputeSettings {
    BackendChoice backend = BackendChoice::automatic;
    LaunchSettings launch;
    bool insists_on_gpu = false;  // Use the GPU even if the CPU is quicker. --kernel sets this.
    bool shortcuts = true;
    int threads = 0;  // 0: as many as this process may use.
    int workers = 1;  // The threads of an export that share one GPU's memory.
    // The GPUs that were named. With none, the window takes the GPU that runs it, and an export as
    // many as are worth starting.
    std::vector<int> devices;

    // Whether the CPU may take work from a GPU just because it is quicker. A user who names a GPU,
    // a kernel or a launch shape wants to see the GPU used.
    [[nodiscard]] bool leaves_device_open() const {
        return backend == BackendChoice::automatic && devices.empty() && !insists_on_gpu &&
               launch == LaunchSettings();
    }

    // A GPU paints layers with a general kernel until one has been compiled for them. A benchmark
    // or a test waits for that one.
    bool waits_for_kernels = false;

    bool operator==(const ComputeSettings&) const = default;
};

}  // namespace juliascope
