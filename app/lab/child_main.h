// What a child process of the lab does: it reads one order from standard input, and writes the
// result to standard output. Both streams must be binary. child.h is the other side.
#pragma once

#include <optional>

namespace juliascope {

void serve_compile_order();
void serve_check_order(std::optional<int> device);  // With none, it simulates one.

}  // namespace juliascope
