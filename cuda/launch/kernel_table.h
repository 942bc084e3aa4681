// The kernels of cuda/kernels/table.inc, by name. None of this needs CUDA.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "cuda/launch/kernel_info.h"
#include "render/compute/compute_settings.h"

namespace juliascope {

// In the table's order.
std::span<const KernelInfo> all_kernels();
// The names of the kernels that a user can choose.
std::vector<std::string_view> kernel_names();

// The kernel must be in the table.
const KernelInfo& kernel_of(const LaunchSettings& launch);
Size block_of(const LaunchSettings& launch);

}  // namespace juliascope
