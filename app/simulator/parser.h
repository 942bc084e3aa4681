// Reads the PTX that NVRTC writes for sm_75, and what it writes for newer GPUs from the same code.
#pragma once

#include <string_view>

#include "app/simulator/program.h"

namespace juliascope::simulator {

// Instructions get their lines in the source file of that name. Throws Unsupported. An instruction
// that is not supported is no error until a thread reaches it.
Program parse_ptx(std::string_view ptx, std::string_view source_name);

// The number that a line such as `.file 1 "/home/a.cu"` gives to a file, or 0.
Word number_of_file(std::string_view ptx, std::string_view name);

}  // namespace juliascope::simulator
