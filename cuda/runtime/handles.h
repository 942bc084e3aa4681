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

// On the calling thread's GPU.
DeviceMemory allocate_device_memory(std::size_t bytes);

// Device memory that grows on demand. Growing loses its contents.
class DeviceBuffer {
public:
    void* reserve(std::size_t bytes) {
        if (bytes > capacity_) {
            shrink_to(0);
            memory_ = allocate_device_memory(bytes);
            capacity_ = bytes;
        }
        return memory_.get();
    }

    // Frees the whole buffer if it is larger than `bytes`.
    void shrink_to(std::size_t bytes) {
        if (capacity_ <= bytes) return;
        memory_.reset();
        capacity_ = 0;
    }

    [[nodiscard]] void* get() const { return memory_.get(); }

private:
    DeviceMemory memory_;
    std::size_t capacity_ = 0;
};

}  // namespace juliascope
