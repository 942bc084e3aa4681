// Runs kernels that were compiled while the program ran, and that nobody has checked. One can hang
// or ruin the process's use of CUDA, so this is only for a process that can be thrown away.
#pragma once

#include <span>

#include "cuda/gpu.h"

namespace juliascope {

// Laid out as the Launch of course/lab.cuh.
struct LaunchDims {
    std::array<unsigned, 3> grid{1, 1, 1};
    std::array<unsigned, 3> block{1, 1, 1};
    unsigned shared_bytes = 0;

    // As doubles, since the numbers come from a student and their product may be past any integer.
    [[nodiscard]] double blocks() const { return 1.0 * grid[0] * grid[1] * grid[2]; }
    [[nodiscard]] double block_threads() const { return 1.0 * block[0] * block[1] * block[2]; }
};

struct KernelLimits {
    int registers = 0;  // Per thread.
    int most_block_threads = 0;
};

// Each function throws GpuError.
class ModuleRunner {
public:
    ModuleRunner() = default;
    ModuleRunner(const ModuleRunner&) = delete;
    ModuleRunner& operator=(const ModuleRunner&) = delete;
    virtual ~ModuleRunner() = default;

    [[nodiscard]] virtual const GpuInfo& info() const = 0;
    [[nodiscard]] virtual bool is_simulated() const { return false; }

    // `image` is a cubin or PTX. The result is good for as long as the runner lives.
    using Kernel = const void*;
    virtual Kernel load(const std::string& image, const std::string& symbol) = 0;

    virtual KernelLimits limits(Kernel kernel) = 0;
    virtual double occupancy(Kernel kernel, const LaunchDims& dims) = 0;

    // The memory is just large enough, so that compute-sanitizer sees a read past its end.
    virtual std::shared_ptr<void> upload(std::span<const std::uint32_t> words) = 0;
    virtual void download(const void* memory, std::span<std::uint32_t> words) = 0;
    // Says which part of that memory a kernel may use, so that a simulator can name what misses it.
    virtual void name_array(const void* /*first*/, std::size_t /*words*/,
                            std::string_view /*name*/) {}

    // Waits for the kernel, and returns its time in milliseconds. `arguments` holds addresses.
    virtual double run(Kernel kernel, const LaunchDims& dims, std::vector<void*> arguments) = 0;
};

// Throws as open_gpu() does.
std::unique_ptr<ModuleRunner> open_module_runner(int device);

}  // namespace juliascope
