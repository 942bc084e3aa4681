// The kernels that can be chosen: those of cuda/kernels/table.inc, and any that have been added
// while the program runs. None of this needs CUDA.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cuda/launch/kernel_info.h"
#include "render/compute/compute_settings.h"

namespace juliascope {

// A registry never changes, so any thread may read it. Adding a kernel makes a new one.
class KernelRegistry {
public:
    static const KernelRegistry& built_in();

    // The kernel must have a module. It replaces an added kernel of the same name. Throws
    // InputError if a built-in one has that name.
    [[nodiscard]] std::shared_ptr<const KernelRegistry> with(KernelInfo kernel) const;

    // The table's rows come first, in their order.
    [[nodiscard]] std::span<const KernelInfo> all() const { return kernels_; }
    // Those that a user can choose.
    [[nodiscard]] std::vector<std::string_view> names() const;
    // The name must be there.
    [[nodiscard]] const KernelInfo& named(std::string_view name) const;

private:
    explicit KernelRegistry(std::vector<KernelInfo> kernels) : kernels_(std::move(kernels)) {}

    std::vector<KernelInfo> kernels_;
};

const KernelRegistry& registry_of(const LaunchSettings& launch);
const KernelInfo& kernel_of(const LaunchSettings& launch);
Size block_of(const LaunchSettings& launch);

}  // namespace juliascope
