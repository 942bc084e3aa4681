#include "cuda/runtime/cuda_memory.h"

#include "cuda/gpu.h"
#include "cuda/runtime/handles.h"
#include "cuda/runtime/reference_copies.h"
#include "cuda/runtime/shared_by_gpu.h"

namespace juliascope {
namespace {

class CudaMemory final : public Memory {
public:
    CudaMemory(DeviceMemory block, std::size_t bytes)
        : Memory(Place::cuda, bytes, block.get()), block_(std::move(block)) {}

    void write(std::size_t offset, std::span<const std::byte> bytes) const override {
        check(cudaMemcpy(address + offset, bytes.data(), bytes.size(), cudaMemcpyDefault),
              "copying");
        check(cudaStreamSynchronize(nullptr), "copying");
    }
    void read(std::size_t offset, std::span<std::byte> bytes) const override {
        check(cudaMemcpy(bytes.data(), address + offset, bytes.size(), cudaMemcpyDefault),
              "copying");
    }

private:
    DeviceMemory block_;
};

constexpr std::size_t least_pinned_bytes = std::size_t{1} << 18;

// A copy to pageable memory goes through a staging buffer, at a fraction of the speed. "Portable"
// pins the block for every GPU. Pinning takes time, so it pays only for memory that is used again.
class PinnedHostMemory final : public HostMemory {
public:
    explicit PinnedHostMemory(std::size_t bytes) : HostMemory(bytes) {
        // A small block may share a page with another, and gains nothing anyway.
        if (bytes >= least_pinned_bytes &&
            cudaHostRegister(address, bytes, cudaHostRegisterPortable) == cudaSuccess)
            pin_.reset(address);
        cudaGetLastError();  // Clears a failure to pin, after which copies still work.
    }

private:
    Owned<void*, cudaHostUnregister> pin_;
};

std::shared_ptr<Memory> allocate_on_gpu(int device, std::size_t bytes) {
    check(cudaSetDevice(device), "allocating memory");
    return std::make_shared<CudaMemory>(allocate_device_memory(bytes), bytes);
}

std::shared_ptr<Memory> allocate_pinned(int device, std::size_t bytes) {
    cudaSetDevice(device);  // If that GPU has failed, the block is only left unpinned.
    return std::make_shared<PinnedHostMemory>(bytes);
}

}  // namespace

DeviceMemory allocate_device_memory(std::size_t bytes) {
    void* memory = nullptr;
    check(cudaMalloc(&memory, bytes), "allocating memory");
    return DeviceMemory(memory);
}

CudaMemoryManager::CudaMemoryManager(int gpu, std::function<void()> free_buffers)
    : MemoryManager(std::bind_front(allocate_on_gpu, gpu), std::bind_front(allocate_pinned, gpu)),
      gpu_(gpu),
      free_buffers_(std::move(free_buffers)) {}

MemoryBudget& CudaMemoryManager::budget() {
    std::call_once(joining_, [&] {
        budget_ = shared_by_gpu<MemoryBudget>(gpu_, [&] {
            std::size_t free_bytes = 0;
            std::size_t total_bytes = 0;
            check(cudaSetDevice(gpu_), "starting");
            check(cudaMemGetInfo(&free_bytes, &total_bytes), "starting");
            return std::make_shared<MemoryBudget>(free_bytes);
        });
        membership_ = budget_->join();
    });
    return *budget_;
}

MemoryShare CudaMemoryManager::share(const ComputeSettings& settings) {
    const MemoryShare own = budget().share(settings.workers);
    last_budget_bytes_ = own.budget;
    return own;
}

std::shared_ptr<void> CudaMemoryManager::take_turn(const Job& job, const ComputeSettings& settings,
                                                   const Progress& progress) {
    std::shared_ptr<void> loan =
        budget().take_turn(settings.workers, ReferenceCopies::bytes_for(job), progress);
    if (!loan) return {};
    return {this, [this, loan](void* /*self*/) { free_buffers_(); }};
}

bool CudaMemoryManager::make_do_with_less() {
    free_buffers_();
    return budget().shrink(last_budget_bytes_);
}

}  // namespace juliascope
