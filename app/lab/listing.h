// A compiled kernel as text to read.
#pragma once

#include <atomic>

#include "app/lab/compile.h"

namespace juliascope {

// Without what the lab has added, and with each line of the file `name` as a comment above the
// instructions that come from it.
std::string ptx_listing(std::string_view ptx, std::string_view name, std::string_view source);

// The GPU's own instructions, from NVIDIA's nvdisasm. Throws std::runtime_error, which says how to
// get that.
std::string sass_listing(const Binary& binary, int architecture, const std::atomic<bool>* cancel);

}  // namespace juliascope
