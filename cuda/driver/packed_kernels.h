// The built-in kernels as data, for a compiler that cannot link what nvcc makes. cuda/pack writes
// the file that defines them. A kernel's address is then that of its PackedKernel.
#pragma once

#include <span>

#include "cuda/kernels/kernel.h"

namespace juliascope {

struct PackedKernel {
    const char* fatbin;  // Machine code and PTX, which are the same on every system.
    const char* symbol;
};

std::span<const PackedKernel> packed_kernels();

// The pointer is only a name for the kernel, and is never called.
template <typename T>
KernelFunction<T> packed_function(const PackedKernel* kernel, std::size_t shared_bytes) {
    return {reinterpret_cast<void (*)(Frame<T>, Tiles)>(kernel), shared_bytes};
}

}  // namespace juliascope
