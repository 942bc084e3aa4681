#include <map>

#include "cuda/bench/exact_timing.h"
#include "cuda/module_runner.h"

namespace juliascope {

#if CUDART_VERSION >= 12080
namespace {

class CudaModuleRunner final : public ModuleRunner {
public:
    explicit CudaModuleRunner(int device) : launcher_(device) {}

    [[nodiscard]] const GpuInfo& info() const override { return launcher_.info(); }

    Kernel load(const std::string& image, const std::string& symbol) override {
        auto& [kept_image, library] = *libraries_.try_emplace(image).first;
        if (!library) {
            library = create<Library>(loading, [text = kept_image.c_str()](cudaLibrary_t* loaded) {
                return cudaLibraryLoadData(loaded, text, nullptr, nullptr, 0, nullptr, nullptr, 0);
            });
        }
        cudaKernel_t kernel = nullptr;
        check(cudaLibraryGetKernel(&kernel, library.get(), symbol.c_str()), loading);
        return kernel;
    }

    KernelLimits limits(Kernel kernel) override {
        cudaFuncAttributes attributes{};
        check(cudaFuncGetAttributes(&attributes, kernel), loading);
        return {attributes.numRegs, attributes.maxThreadsPerBlock};
    }

    double occupancy(Kernel kernel, const LaunchDims& dims) override {
        const auto threads = static_cast<int>(dims.block_threads());
        int blocks = 0;
        check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads,
                                                            dims.shared_bytes),
              loading);
        return info().occupancy(blocks, threads);
    }

    std::shared_ptr<void> upload(std::span<const std::uint32_t> words) override {
        auto memory = create<DeviceMemory>("allocating memory", [&](void** address) {
            return cudaMalloc(address, words.size_bytes());
        });
        launcher_.copy(memory.get(), words.data(), words.size_bytes());
        return memory;
    }

    void download(const void* memory, std::span<std::uint32_t> words) override {
        launcher_.copy(words.data(), memory, words.size_bytes());
    }

    double run(Kernel kernel, const LaunchDims& dims, std::vector<void*> arguments) override {
        const auto as_dim3 = [](const auto& sides) { return dim3(sides[0], sides[1], sides[2]); };
        return timed_exactly(launcher_, [&] {
            check(cudaLaunchKernel(kernel, as_dim3(dims.grid), as_dim3(dims.block),
                                   arguments.data(), dims.shared_bytes, launcher_.stream()),
                  "launching a kernel");
        });
    }

private:
    using Library = Owned<cudaLibrary_t, cudaLibraryUnload>;
    static constexpr const char* loading = "loading a kernel";

    Launcher launcher_;
    std::map<std::string, Library> libraries_;  // By their images.
};

}  // namespace

std::unique_ptr<ModuleRunner> open_module_runner(int device) {
    return std::make_unique<CudaModuleRunner>(device);
}
#else
std::unique_ptr<ModuleRunner> open_module_runner(int /*device*/) {
    throw GpuError("the lab needs a build with CUDA 12.8 or later.");
}
#endif

}  // namespace juliascope
