// Finds the code of a kernel of the registry: in this program, or in a module, which it loads.
#pragma once

#include <map>

#include "cuda/launch/kernel_registry.h"
#include "cuda/runtime/resume.h"
#include "render/scene/scene.h"

namespace juliascope {

// A kernel's functions in one precision, as cudaLaunchKernel takes them.
struct KernelEntry {
    const void* function = nullptr;
    std::size_t shared_bytes_per_thread = 0;
    ResumeKernels resume{};
    std::shared_ptr<void> library{};  // For a formula. It keeps them loaded.
};

class KernelLoader {
public:
    // Throws InputError for a module that cannot be loaded, or that lacks the function.
    KernelEntry entry(const KernelInfo& kernel, Precision precision);

private:
    // Null if the module has no such function.
    const void* function_of(const KernelInfo& kernel, const std::string& name);

    // They stay loaded, so that a function's address is never that of an older one.
    std::map<std::shared_ptr<const KernelModule>, std::shared_ptr<void>> libraries_;
};

}  // namespace juliascope
