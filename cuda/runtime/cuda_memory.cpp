#include "cuda/runtime/cuda_memory.h"

#include "cuda/runtime/handles.h"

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

std::shared_ptr<Memory> allocate_on_gpu(int device, std::size_t bytes) {
    check(cudaSetDevice(device), "allocating memory");
    return std::make_shared<CudaMemory>(
        create<DeviceMemory>("allocating memory",
                             [&](void** memory) { return cudaMalloc(memory, bytes); }),
        bytes);
}

std::shared_ptr<Memory> allocate_pinned(int device, std::size_t bytes) {
    check(cudaSetDevice(device), "allocating memory");
    return std::make_shared<PinnedHostMemory>(bytes);
}

}  // namespace juliascope
