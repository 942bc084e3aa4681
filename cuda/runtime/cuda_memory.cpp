#include "cuda/runtime/cuda_memory.h"

#include "cuda/gpu.h"
#include "cuda/runtime/handles.h"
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

class PinnedHostMemory final : public HostMemory {
public:
    explicit PinnedHostMemory(std::size_t bytes) : HostMemory(bytes) {
        // A small block may share a page with another, and gains nothing anyway.
        if (bytes >= least_pinned_bytes &&
            cudaHostRegister(address, bytes, cudaHostRegisterDefault) == cudaSuccess)
            pin_.reset(address);
        cudaGetLastError();  // The copies still work.
    }

private:
    Owned<void*, cudaHostUnregister> pin_;
};

}  // namespace

DeviceMemory allocate_device_memory(std::size_t bytes) {
    void* memory = nullptr;
    const cudaError_t status = cudaMalloc(&memory, bytes);
    if (status == cudaErrorMemoryAllocation) {
        cudaGetLastError();  // Or the next, unrelated check would report it again.
        throw GpuError(explain(status), true);
    }
    check(status, "allocating memory");
    return DeviceMemory(memory);
}

std::shared_ptr<MemoryBudget> budget_of_gpu(int device) {
    return shared_by_gpu<MemoryBudget>(device, [=] {
        std::size_t free_bytes = 0;
        std::size_t total_bytes = 0;
        check(cudaSetDevice(device), "starting");
        check(cudaMemGetInfo(&free_bytes, &total_bytes), "starting");
        return std::make_shared<MemoryBudget>(free_bytes);
    });
}

std::shared_ptr<Memory> allocate_on_gpu(int device, std::size_t bytes) {
    check(cudaSetDevice(device), "allocating memory");
    return std::make_shared<CudaMemory>(allocate_device_memory(bytes), bytes);
}

std::shared_ptr<Memory> allocate_pinned(int device, std::size_t bytes) {
    check(cudaSetDevice(device), "allocating memory");
    return std::make_shared<PinnedHostMemory>(bytes);
}

}  // namespace juliascope
