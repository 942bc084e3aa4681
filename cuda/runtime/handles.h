// Owners for CUDA's handles and memory.
#pragma once

#include <memory>
#include <type_traits>

#include "cuda/runtime/check.h"

namespace juliascope {

// A failure to release is ignored: it only repeats an error that has been reported already.
template <auto release>
struct Releaser {
    template <typename Handle>
    void operator()(Handle handle) const {
        release(handle);
    }
};

template <typename Handle, cudaError_t (*release)(Handle)>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Releaser<release>>;

using Stream = Owned<cudaStream_t, cudaStreamDestroy>;
using Event = Owned<cudaEvent_t, cudaEventDestroy>;
using DeviceMemory = Owned<void*, cudaFree>;
using PinnedMemory = Owned<void*, cudaFreeHost>;

// `make` is a CUDA call that writes a new handle through the pointer that it is given.
template <typename Owner, typename Make>
Owner create(const char* doing, Make make) {
    typename Owner::pointer handle = nullptr;
    check(make(&handle), doing);
    return Owner(handle);
}

// Device memory that grows on demand. Growing loses its contents.
class DeviceBuffer {
public:
    void* reserve(std::size_t bytes) {
        if (bytes > capacity_) {
            memory_.reset();
            capacity_ = 0;
            memory_ = create<DeviceMemory>(
                "allocating memory", [&](void** memory) { return cudaMalloc(memory, bytes); });
            capacity_ = bytes;
        }
        return memory_.get();
    }

    [[nodiscard]] void* get() const { return memory_.get(); }

private:
    DeviceMemory memory_;
    std::size_t capacity_ = 0;
};

}  // namespace juliascope
