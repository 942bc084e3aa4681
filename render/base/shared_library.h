// A library that is loaded while the program runs, and that stays loaded for good.
#pragma once

#include <filesystem>

namespace juliascope {

// Null if it cannot be loaded. A bare name is looked for where the system keeps its libraries.
void* load_shared_library(const std::filesystem::path& path);

// Null if the library is null, or has no such function.
void* exported_function(void* library, const char* name);

}  // namespace juliascope
