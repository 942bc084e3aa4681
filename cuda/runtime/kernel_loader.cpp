#include "cuda/runtime/kernel_loader.h"

#include <fmt/format.h>

#include "cuda/kernels/kernel.h"
#include "cuda/runtime/check.h"
#include "render/base/error.h"
#include "render/base/text.h"

namespace juliascope {
namespace {

KernelCode built_in_code(const KernelInfo& kernel) {
    constexpr std::array makers{
#define JULIASCOPE_KERNEL(file, ...) file##_kernel,
#include "cuda/kernels/table.inc"
#undef JULIASCOPE_KERNEL
    };
    const KernelRegistry& table = KernelRegistry::built_in();
    return makers.at(static_cast<std::size_t>(&table.named(kernel.name) - table.all().data()))();
}

[[noreturn]] void refuse(const KernelInfo& kernel, const std::string& cause) {
    throw InputError(fmt::format("cannot load the kernel {}: {}", quote(kernel.name), cause));
}

}  // namespace

KernelEntry KernelLoader::entry(const KernelInfo& kernel, Precision precision) {
    ResumeKernels resume =
        with_precision(precision, []<typename T>(T) { return resume_kernels<T>(); });
    if (!kernel.module) {
        const KernelCode code = built_in_code(kernel);
        const auto entry_of = [&](const auto& function) {
            return KernelEntry{function.address, function.shared_bytes_per_thread, resume};
        };
        return precision == Precision::float32 ? entry_of(code.in_float) : entry_of(code.in_double);
    }
    const std::string name = fmt::format("escape_{}", name_of(precision));
    const void* function = function_of(kernel, name);
    if (function == nullptr)
        refuse(kernel, fmt::format("it has no extern \"C\" function {}.", name));
    if (const void* own = function_of(kernel, fmt::format("resume_{}", name_of(precision))))
        resume.resume = own;
    return {function, kernel.module->shared_bytes_per_thread, resume};
}

#if CUDART_VERSION >= 12080
const void* KernelLoader::function_of(const KernelInfo& kernel, const std::string& name) {
    std::shared_ptr<void>& library = libraries_[kernel.module];
    cudaError_t status = cudaSuccess;
    if (!library) {
        cudaLibrary_t loaded = nullptr;
        status = cudaLibraryLoadData(&loaded, kernel.module->image.c_str(), nullptr, nullptr, 0,
                                     nullptr, nullptr, 0);
        if (status == cudaSuccess) library = {loaded, cudaLibraryUnload};
    }
    cudaKernel_t function = nullptr;
    if (library) {
        status = cudaLibraryGetKernel(&function, static_cast<cudaLibrary_t>(library.get()),
                                      name.c_str());
    }
    cudaGetLastError();  // Or the next, unrelated check would report it.
    if (status == cudaErrorSymbolNotFound) return nullptr;
    if (status != cudaSuccess) refuse(kernel, explain(status));
    return function;
}
#else
const void* KernelLoader::function_of(const KernelInfo& kernel, const std::string& /*name*/) {
    refuse(kernel, "modules need a build with CUDA 12.8 or later.");
}
#endif

}  // namespace juliascope
