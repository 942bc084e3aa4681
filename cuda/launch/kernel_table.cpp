#include "cuda/launch/kernel_table.h"

#include <algorithm>
#include <stdexcept>

namespace juliascope {

std::span<const KernelInfo> all_kernels() {
    static const std::vector<KernelInfo> table{
#define JULIASCOPE_KERNEL(file, name, layout, width, height, role, idea) \
    {#file, name, Layout::layout, {width, height}, Role::role, idea},
#include "cuda/kernels/table.inc"
#undef JULIASCOPE_KERNEL
    };
    return table;
}

std::vector<std::string_view> kernel_names() {
    std::vector<std::string_view> names;
    for (const KernelInfo& kernel : all_kernels()) {
        if (kernel.role != Role::demonstration) names.emplace_back(kernel.name);
    }
    return names;
}

const KernelInfo& kernel_of(const LaunchSettings& launch) {
    const auto found = std::ranges::find(all_kernels(), launch.kernel, &KernelInfo::name);
    if (found == all_kernels().end()) throw std::logic_error("no kernel " + launch.kernel);
    return *found;
}

Size block_of(const LaunchSettings& launch) {
    return launch.block.value_or(kernel_of(launch).default_block);
}

}  // namespace juliascope
