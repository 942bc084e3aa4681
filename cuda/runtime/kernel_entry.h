// A kernel's functions in one precision, as cudaLaunchKernel takes them.
#pragma once

#include <memory>

#include "cuda/launch/kernel_table.h"
#include "cuda/runtime/loop_kernels.h"
#include "render/scene/scene.h"

namespace juliascope {

struct KernelEntry {
    const void* function = nullptr;
    std::size_t shared_bytes_per_thread = 0;
    LoopKernels loop{};               // They finish the orbits that `function` gives up on.
    std::shared_ptr<void> library{};  // Keeps a formula's kernels loaded.
};

// `kernel` is one of all_kernels().
KernelEntry entry_of(const KernelInfo& kernel, Precision precision);

}  // namespace juliascope
