#include "cuda/launch/kernel_registry.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "render/base/error.h"
#include "render/base/text.h"

namespace juliascope {

const KernelRegistry& KernelRegistry::built_in() {
    static const KernelRegistry registry({
#define JULIASCOPE_KERNEL(file, name, layout, width, height, role, idea) \
    KernelInfo{name, Layout::layout, {width, height}, Role::role, idea},
#include "cuda/kernels/table.inc"
#undef JULIASCOPE_KERNEL
    });
    return registry;
}

std::shared_ptr<const KernelRegistry> KernelRegistry::with(KernelInfo kernel) const {
    if (!kernel.module) throw std::logic_error("an added kernel needs a module");
    KernelRegistry larger = *this;
    const auto old = std::ranges::find(larger.kernels_, kernel.name, &KernelInfo::name);
    if (old == larger.kernels_.end()) {
        larger.kernels_.push_back(std::move(kernel));
    } else if (old->module) {
        *old = std::move(kernel);
    } else {
        throw InputError(
            fmt::format("{} is a built-in kernel. Choose another name.", quote(kernel.name)));
    }
    return std::make_shared<const KernelRegistry>(std::move(larger));
}

std::vector<std::string_view> KernelRegistry::names() const {
    std::vector<std::string_view> names;
    for (const KernelInfo& kernel : kernels_) {
        if (kernel.role != Role::demonstration) names.emplace_back(kernel.name);
    }
    return names;
}

const KernelInfo& KernelRegistry::named(std::string_view name) const {
    const auto found = std::ranges::find(kernels_, name, &KernelInfo::name);
    if (found == kernels_.end()) throw std::logic_error(fmt::format("no kernel '{}'", name));
    return *found;
}

const KernelRegistry& registry_of(const LaunchSettings& launch) {
    return launch.registry ? *launch.registry : KernelRegistry::built_in();
}

const KernelInfo& kernel_of(const LaunchSettings& launch) {
    return registry_of(launch).named(launch.kernel);
}

Size block_of(const LaunchSettings& launch) {
    return launch.block.value_or(kernel_of(launch).default_block);
}

}  // namespace juliascope
