// How a picture is computed. No choice here changes a count, except a teaching kernel that rounds
// in its own way; see Role in cuda/launch/kernel_info.h.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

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
    bool names_a_launch = false;  // By a flag, even if that is the usual one.
    bool shortcuts = true;
    int threads = 0;            // 0: as many as this process may use.
    int workers = 1;            // Of one export, that use the device at once and share its memory.
    std::optional<int> device;  // None: the GPU that runs the window, or else the first.

    // Who names a GPU, a kernel or a launch shape wants to see it used.
    [[nodiscard]] bool leaves_device_open() const {
        return backend == BackendChoice::automatic && !device && !names_a_launch &&
               launch == LaunchSettings();
    }

    bool operator==(const ComputeSettings&) const = default;
};

}  // namespace juliascope
