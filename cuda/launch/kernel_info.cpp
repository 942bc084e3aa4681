#include "cuda/launch/kernel_info.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/base/error.h"

namespace juliascope {

void check_block(Size block, int limit) {
    if (block.area() <= static_cast<std::size_t>(limit)) return;
    const int width = std::min(limit, 32);
    throw InputError(fmt::format("{}x{} is {} threads, but the GPU allows {} a block. Try {}x{}.",
                                 block.width, block.height, block.area(), limit, width,
                                 limit / width));
}

}  // namespace juliascope
