// What a kernel's file hands to the launcher: its code in float and in double.
#pragma once

#include <cstddef>

#include "cuda/kernels/tiles.h"
#include "render/core/frame.h"

namespace juliascope {

// A kernel's first parameter is the Frame. It may take the frame's Tiles as a second.
template <typename T>
struct KernelFunction {
    KernelFunction(void (*kernel)(Frame<T>)) : address(reinterpret_cast<const void*>(kernel)) {}
    KernelFunction(void (*kernel)(Frame<T>, Tiles), std::size_t shared = 0)
        : address(reinterpret_cast<const void*>(kernel)), shared_bytes_per_thread(shared) {}

    const void* address;
    std::size_t shared_bytes_per_thread = 0;
};

struct KernelCode {
    KernelFunction<float> in_float;
    KernelFunction<double> in_double;
};

#define JULIASCOPE_KERNEL(file, ...) KernelCode file##_kernel();
#include "cuda/kernels/table.inc"
#undef JULIASCOPE_KERNEL

}  // namespace juliascope
