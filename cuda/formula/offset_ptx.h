// Writes an OffsetProgram into the gaps of offset_kernels.cuh. The functions are those of ptx.h,
// for a typed formula in deep precision.
#pragma once

#include <string>
#include <string_view>

#include "render/compute/job.h"

namespace juliascope {

std::string offset_key(const Job& job, std::string_view entry);
std::string offset_ptx(std::string_view kernels, const Job& job, std::string_view entry);

}  // namespace juliascope
