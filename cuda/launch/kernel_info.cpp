#include "cuda/launch/kernel_info.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "render/base/error.h"

namespace juliascope {
namespace {

constexpr std::array table{
#define JULIASCOPE_KERNEL(file, name, layout, width, height, role, idea) \
    KernelInfo{name, Layout::layout, {width, height}, Role::role, idea},
#include "cuda/kernels/table.inc"
#undef JULIASCOPE_KERNEL
};

}  // namespace

std::span<const KernelInfo> kernel_table() {
    return table;
}

std::vector<std::string_view> kernel_names() {
    std::vector<std::string_view> names;
    for (const KernelInfo& kernel : table) {
        if (kernel.role != Role::demonstration) names.push_back(kernel.name);
    }
    return names;
}

const KernelInfo& kernel_named(std::string_view name) {
    const auto* found = std::find_if(table.begin(), table.end(),
                                     [&](const KernelInfo& kernel) { return kernel.name == name; });
    if (found == table.end()) throw std::logic_error(fmt::format("no kernel '{}'", name));
    return *found;
}

Size block_of(const LaunchSettings& launch) {
    return launch.block.value_or(kernel_named(launch.kernel).default_block);
}

void check_block(Size block, int limit) {
    if (block.area() <= static_cast<std::size_t>(limit)) return;
    const int width = std::min(limit, 32);
    throw InputError(fmt::format("{}x{} is {} threads, but the GPU allows {} a block. Try {}x{}.",
                                 block.width, block.height, block.area(), limit, width,
                                 limit / width));
}

}  // namespace juliascope
