#include "cuda/runtime/kernel_entry.h"

#include "cuda/kernels/kernel.h"

namespace juliascope {

KernelEntry entry_of(const KernelInfo& kernel, Precision precision) {
    constexpr std::array makers{
#define JULIASCOPE_KERNEL(file, ...) file##_kernel,
#include "cuda/kernels/table.inc"
#undef JULIASCOPE_KERNEL
    };
    const KernelCode code = makers.at(static_cast<std::size_t>(&kernel - all_kernels().data()))();
    const auto entry = []<typename T>(const KernelFunction<T>& function) {
        return KernelEntry{function.address, function.shared_bytes_per_thread,
                           loop_kernels<SquareLoop<T>>()};
    };
    return precision == Precision::float32 ? entry(code.in_float) : entry(code.in_double);
}

}  // namespace juliascope
