// Keeps the lab's launches short on a GPU that drives a display. Such a GPU has a watchdog, which
// on Windows resets it once a launch has taken 2 s. A student's kernel draws a whole picture in one
// launch, so the only way to shorten that launch is to make the picture smaller.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "render/base/size.h"

namespace juliascope {

// What a launch is allowed there, unless the user chooses a limit.
constexpr double watchdog_limit_s = 1;

// The largest size, up to `wanted` and of its shape, that the naive kernel draws in a quarter of
// that time. So a kernel may be four times slower than naive, and still end. `naive_ms` times one
// launch, and is given only sizes that are known to be safe.
Size size_for_watchdog(Size wanted, std::uint32_t max_iter,
                       const std::function<double(Size)>& naive_ms);

// A picture of the same view at a larger size. Each pixel is a copy of the nearest one.
std::string enlarged(const std::string& pixels, Size from, Size to);

}  // namespace juliascope
