// The two things about the standard streams that differ between systems.
#pragma once

#include <cstdio>

namespace juliascope {

bool is_terminal(std::FILE* stream);

// Stops Windows from changing line ends in what is written.
void make_binary(std::FILE* stream);

}  // namespace juliascope
