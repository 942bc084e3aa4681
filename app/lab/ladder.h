// The source of the built-in kernels, to read and to start from.
#pragma once

#include <string>

#include "cuda/launch/kernel_info.h"

namespace juliascope {

// A kernel's file, followed by the parts of it that have files of their own.
std::string rung_source(const KernelInfo& kernel);

// Whether its file has the form of the ladder's, as one that a student has added may not.
bool can_copy(const KernelInfo& kernel);

// The same code as one file for the lab. Its kernel is called `julia`, and it ends with a launch()
// that gives the kernel's own shape.
std::string rung_copy(const KernelInfo& kernel);

// All else that such a copy needs, as the one file ladder.cuh.
std::string ladder_header();

}  // namespace juliascope
